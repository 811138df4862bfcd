import { HOOK_TIMEOUT_MS } from "../../hook/jev/decision-model.ts";
import type { Block } from "../render/document.ts";
import { paragraph } from "../render/facts.ts";
import { type Share, shareOf } from "./counts.ts";
import { formatCount, formatCounts, formatNoun, formatPercent, formatScore, formatShare, formatUsd } from "./format.ts";
import type { Figures } from "./sections.ts";
import { shellWord } from "./shell-word.ts";
import type { Standing } from "./standings.ts";

export interface Finding {
  id: string;
  level: "warning" | "info";
  text: string;
  /** What to run next. Where `reads_logs` is set, the report's own log arguments belong after it. */
  command: string;
  reads_logs: boolean;
}

interface Facts extends Figures {
  standings: Map<string, Standing>;
}

/** What a rule has to say, and the words after `jev-report` of the command to run next. */
type Rule = (facts: Facts) => [text: string, next: string] | undefined | false;

/** Under this many cases, a share says little. */
const ENOUGH = 5;
const MOST_OUTLIERS = 3;
const DOCTOR = "jev doctor";
const ASK = "jev-report backtest --ask";

const exceeds = ({ of, rate }: Share, limit: number): boolean => of >= ENOUGH && (rate ?? 0) > limit;

const WARNINGS: Record<string, Rule> = {
  coverage: ({ overview: { coverage } }) =>
    (exceeds(coverage.missed, 0.05) || coverage.missed.rate === 1) && [
      `${formatShare(coverage.missed, "call")} needed a judgment and got none: ${formatCounts(coverage.by_cause)}.`,
      "no-key" in coverage.by_cause ? DOCTOR : "not-asked" in coverage.by_cause ? ASK : "why errors",
    ],
  unrecognised: ({ overview: { unrecognised } }) =>
    unrecognised > 0 && [
      `This release does not know the check or decision of ${formatNoun(unrecognised, "record")}, so most figures leave them out.`,
      `sql 'SELECT "check", decision, count(*) FROM decisions GROUP BY ALL'`,
    ],
  "mixed-models": ({ overview: { models } }) =>
    Object.keys(models).length > 1 && [
      `These logs mix models, whose scores do not compare: ${formatCounts(models)}.`,
      `--model ${shellWord(Object.keys(models)[0] as string)}`,
    ],
  "mixed-wordings": ({ overview: { wordings } }) =>
    Object.keys(wordings).length > 1 && [
      `The gate's questions were worded in ${Object.keys(wordings).length} ways, whose scores do not compare.`,
      `sql "SELECT imported_from, questions, min(ts), max(ts) FROM decisions GROUP BY ALL"`,
    ],
  stuck: ({ tripwires: { stuck } }) =>
    stuck > 0 && [`Claude got stuck on ${formatNoun(stuck, "tripwire")}, denied three times or more.`, "why trips"],
  overridden: (facts) => {
    const { count, of } = facts.evidence.model_trips_not_reissued;
    const auto = facts.replay.gate.rows.find((row) => row.auto > usualAuto(facts))?.auto;
    return (
      exceeds(shareOf(of - count, of), 0.5) && [
        `${formatShare(shareOf(of - count, of), "model trip")} went ahead anyway, so they mostly cost time.`,
        auto ? `replay --set auto=${formatScore(auto)}` : "why trips",
      ]
    );
  },
  reflex: ({ markers: { unmatched }, tripwires: { reissued } }) =>
    unmatched >= ENOUGH &&
    unmatched > reissued / 2 && [
      `Claude added a marker to ${formatNoun(unmatched, "call")} that nothing had stopped: it may be turning into a reflex.`,
      "why markers",
    ],
  slow: ({ overview: { latency_ms } }) =>
    (latency_ms.p95 ?? 0) > 0.8 * HOOK_TIMEOUT_MS && [
      `One call to Jev in twenty takes ${formatCount(latency_ms.p95 ?? 0)} ms or more, and a hook waits ${formatCount(HOOK_TIMEOUT_MS)} ms at most.`,
      "status",
    ],
  "filter-loses": ({ overview: { filter } }) =>
    filter !== null &&
    filter.net_usd < 0 && [`The output filter cost ${formatUsd(-filter.net_usd)} more than it saved.`, "status"],
};

const NOTES: Record<string, Rule> = {
  "not-reproduced": ({ replay }) => {
    const missed = Object.values(replay).reduce((sum, table) => sum + table.judged - table.reproduced, 0);
    return (
      missed > 0 && [
        `Replay does not reproduce ${formatNoun(missed, "decision")}: another policy made them, or part of their session is missing.`,
        "replay",
      ]
    );
  },
  unquoted: ({ markers: { unquoted }, tripwires: { reissued } }) =>
    unquoted >= ENOUGH &&
    unquoted > reissued / 4 && [
      `${formatNoun(unquoted, "reason")} for going ahead after a trip did not quote the user.`,
      "why markers",
    ],
  capped: ({ told: { notes, suppressed } }) => {
    const capped = suppressed.cap ?? 0;
    return (
      exceeds(shareOf(capped, notes + capped), 0.1) && [
        `The cap of five notes per prompt held back ${formatNoun(capped, "note")}.`,
        "why notes",
      ]
    );
  },
  fragile: (facts) => {
    const { judged, rows } = facts.replay.gate;
    const row = rows.find(({ auto }) => auto === usualAuto(facts));
    return (
      row &&
      exceeds(shareOf(row.fragile, judged), 0.1) && [
        `${formatShare(shareOf(row.fragile, judged), "judged call")} lie within Jev's own noise of a bar.`,
        `replay --set auto=${formatScore(row.auto + 0.05)}`,
      ]
    );
  },
  "would-block": ({ told }) => {
    const count = told.stop_blocks.by_decision["would-block"] ?? 0;
    return (
      count >= ENOUGH && [
        `With finish_enforce on, ${formatNoun(count, "more ending")} would have been blocked.`,
        "why stops",
      ]
    );
  },
  unlabelled: ({ evidence, overview }) =>
    evidence.labelled === 0 &&
    overview.gate.judged > 0 && [
      "Nothing is labelled, so this report cannot say whether the hooks were right.",
      "review",
    ],
  labelled: ({ evidence: { labelled } }) =>
    labelled > 0 && [`Your ${formatNoun(labelled, "label")} can show which threshold suits this traffic.`, "tune"],
};

/** Warnings come first. No finding holds a path or logged text, so they are safe to pass on. */
export function findings(facts: Facts): Finding[] {
  const apply = (level: Finding["level"], rules: [string, Rule][]): Finding[] =>
    rules.flatMap(([id, rule]) => {
      const [text, next] = rule(facts) || [];
      if (!text) return [];
      const reads_logs = next !== DOCTOR && next !== ASK;
      return { id, level, text, command: reads_logs ? `jev-report ${next}` : next, reads_logs };
    });
  return [
    ...apply("warning", [...outlierRules(facts), ...Object.entries(WARNINGS)]),
    ...apply("info", Object.entries(NOTES)),
  ];
}

function outlierRules({ standings }: Facts): [string, Rule][] {
  const outliers = [...standings].filter(([, { outlier }]) => outlier);
  outliers.sort(([, left], [, right]) => (right.compared.rate ?? 0) - (left.compared.rate ?? 0));
  const rules = outliers
    .slice(0, MOST_OUTLIERS)
    .map(([name, { trip_rate, compared, outlier_cause }]): [string, Rule] => {
      const stopped = compared.count === trip_rate.count ? "were stopped" : "would be stopped at the usual settings";
      const text =
        `${name} is an outlier: ${formatPercent(compared.rate)} of its gated calls ${stopped}, against ` +
        `${formatPercent(compared.others_rate)} for the others${outlier_cause ? `. The biggest cause is "${outlier_cause}"` : ""}.`;
      return ["outlier", () => [text, `why trips --source ${shellWord(name)}`]];
    });
  const more = outliers.length - rules.length;
  return [
    ...rules,
    ["more-outliers", () => more > 0 && [`There are ${formatNoun(more, "more outlier")}.`, "--by-source"]],
  ];
}

/** The `auto` that most calls ran at. */
function usualAuto({ replay }: Facts): number {
  const [usual] = Object.entries(replay.gate.logged_auto).sort(([, left], [, right]) => right - left);
  return Number(usual?.[0]);
}

export function describeFindings({ findings }: { findings: Finding[] }, logArguments: string): Block[] {
  if (findings.length === 0) return [paragraph("Nothing stands out.")];
  const items = findings.map(({ level, text, command, reads_logs }) => ({
    text,
    warning: level === "warning",
    command: reads_logs && logArguments ? `${command} ${logArguments}` : command,
  }));
  return [{ kind: "list", items }];
}
