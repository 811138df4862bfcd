import { type Block, toned } from "../render/document.ts";
import { aside, countFact, facts, numericColumns, paragraph } from "../render/facts.ts";
import { latestRecords } from "../table/read-records.ts";
import type { Table } from "../table/table.ts";
import { GIVES_REASON, SENT, STOPPED, STOPPED_BY } from "./conditions.ts";
import { type Estimate, type Share, shareOf, sumOf } from "./counts.ts";
import { EPISODES } from "./episodes.ts";
import { count, derived, figures } from "./figure.ts";
import { formatCount, formatEstimate, formatNoun, formatShare, formatTime, NO_DATA } from "./format.ts";
import type { Figure } from "./survey.ts";
import { NOTES_SENT } from "./told.ts";
import type { Tripwires } from "./tripwires.ts";

/** How one check's logged decisions fare against the user's labels. */
export interface LabelFigures {
  check: string;
  labelled: number;
  precision: Estimate | null;
  recall: Estimate | null;
  brier: number | null;
  auc: number | null;
}

export interface Labelled {
  checks: LabelFigures[];
  /** The check that is nearest to having enough labels for `tune`, and how many it lacks. */
  lacking?: { check: string; labels: number };
}

export interface Evidence {
  labelled: number;
  labels: LabelFigures[];
  /** These two add up to `tripwires.stopped`. */
  rule_trips: number;
  model_trips: number;
  /** Of the tripwires that the model opened. A denial or an ask cannot be re-issued. */
  model_trips_not_reissued: Share;
  /** Re-issues whose reason repeats the user's words, of those whose reason was checked. */
  reissues_quoting_user: Share;
  /** The latest re-issues and affirmations. Private text: empty unless the report was asked to hold text. */
  reissue_reasons: { ts: string | null; subject: string | null; reason: string; quotes_user: boolean | null }[];
  notes: number;
}

const REASONS_SHOWN = 3;

export function evidence(labels: Figure<LabelFigures[]>): Figure<Evidence> {
  return figures<Evidence>({
    labelled: derived(labels, (checks) => sumOf(checks, ({ labelled }) => labelled)),
    labels,
    rule_trips: count(`${SENT} AND ${STOPPED} AND ${STOPPED_BY} <> 'model'`),
    model_trips: count(`${SENT} AND ${STOPPED} AND ${STOPPED_BY} = 'model'`),
    model_trips_not_reissued: derived(EPISODES, ({ signs }) => shareOf(signs.modelTripsDropped, signs.modelTrips)),
    reissues_quoting_user: derived(EPISODES, ({ signs }) => shareOf(signs.reasonsQuoting, signs.reasonsChecked)),
    reissue_reasons: async () => () => [],
    notes: NOTES_SENT,
  });
}

/** The agent's latest reasons, in its own words: private text. */
export async function reissueReasons(table: Table): Promise<Evidence["reissue_reasons"]> {
  const records = await latestRecords(table, `${GIVES_REASON} AND affirmation IS NOT NULL`, REASONS_SHOWN);
  return records.map(({ ts, subject, affirmation = "", marker_check }) => ({
    ts: ts ?? null,
    subject: subject ?? null,
    reason: affirmation,
    quotes_user: marker_check === "verified" || (marker_check === "unverified" ? false : null),
  }));
}

interface Described {
  evidence: Evidence;
  tripwires: Tripwires;
  time_zone: string | null;
  synthetic: boolean;
}

export function describeEvidence({ evidence, tripwires, time_zone, synthetic }: Described): Block[] {
  const { model_trips_not_reissued: dropped, reissues_quoting_user: quoting } = evidence;
  const quoted = quoting.of > 0 ? ` ${formatShare(quoting, "reason")} quoted the user.` : "";
  const letGo = `. ${formatShare(dropped, "tripwire")} never came back. A call that the agent lets go was perhaps not needed.`;
  const signs = facts([
    countFact("Rule trips", evidence.rule_trips, ". A fixed rule matched, so no score is in doubt."),
    countFact("Model trips", evidence.model_trips, dropped.of > 0 ? letGo : ""),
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
        "No sample is labelled, so this report measures how often things fire and what followed, ",
        toned("strong", "never whether they were right"),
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
