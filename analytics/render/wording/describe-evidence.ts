import type { Evidence } from "../../figures/sections.ts";
import { formatCount, formatEstimate, formatNoun, formatShare, formatTime, NO_DATA } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { type Block, toned } from "../document.ts";
import { aside, countFact, facts, numericColumns, paragraph } from "../facts.ts";

export function describeEvidence({ evidence, tripwires, time_zone, synthetic }: Report): Block[] {
  const { model_trips_not_reissued: dropped, reissues_quoting_user: quoting } = evidence;
  const quoted = quoting.of > 0 ? ` ${formatShare(quoting, "reason")} quoted the user.` : "";
  const signs = facts([
    countFact("Rule trips", evidence.rule_trips, ". A fixed rule matched, so no score is in doubt."),
    dropped.of > 0 && [
      "Model trips",
      `${formatShare(dropped, "trip")} never came back. A call that the agent lets go was perhaps not needed.`,
    ],
    countFact("Re-issues", tripwires.reissued, `. A re-issue is the agent's word that the call was wanted.${quoted}`),
    countFact("Notes", evidence.notes, ". A note arrives after its call ran, so it shows no harm avoided."),
  ]);
  return [
    ...describeLabels(evidence, synthetic),
    ...(signs.length > 0 ? [{ kind: "heading", level: 3, text: "What followed, strongest sign first" } as const] : []),
    ...signs,
    ...describeReasons(evidence, time_zone),
  ];
}

function describeLabels({ labelled, labels }: Evidence, synthetic: boolean): Block[] {
  if (labelled === 0) {
    return [
      paragraph(
        "No decision is labelled, so this report measures how often things fire and what followed, ",
        toned("strong", "never whether they were right"),
        ". To learn that, label some with ",
        toned("code", "jev-report review"),
        ".",
      ),
    ];
  }
  const fixed = (value: number | null): string => value?.toFixed(3) ?? NO_DATA;
  return [
    { kind: "heading", level: 3, text: `Against ${formatNoun(labelled, synthetic ? "synthetic label" : "label")}` },
    {
      kind: "table",
      columns: [
        { title: "check" },
        ...numericColumns("labels"),
        { title: "precision" },
        { title: "recall" },
        ...numericColumns("Brier", "AUC"),
      ],
      rows: labels.map((row) => [
        row.check,
        formatCount(row.labelled),
        formatEstimate(row.precision),
        formatEstimate(row.recall),
        fixed(row.brier),
        fixed(row.auc),
      ]),
    },
    aside(
      "Precision is the share of firings that were deserved, and recall the share of deserved ones that fired, " +
        "each with its 95% interval. A Brier score is best at 0, and AUC at 1.",
    ),
  ];
}

function describeReasons({ reissue_reasons }: Evidence, zone: string | null): Block[] {
  if (reissue_reasons.length === 0) return [];
  return [
    { kind: "heading", level: 3, text: "The latest reasons given" },
    {
      kind: "list",
      items: reissue_reasons.map(({ ts, subject, reason, quotes_user }) => {
        const details = [
          ts !== null && formatTime(ts, zone),
          quotes_user !== null && (quotes_user ? "quotes the user" : "does not quote the user"),
        ].filter(Boolean);
        const call = subject === null ? [] : [toned("code", subject), " "];
        return { text: [...call, `"${reason}"`, toned("dim", details.length > 0 ? ` (${details.join(", ")})` : "")] };
      }),
    },
  ];
}
