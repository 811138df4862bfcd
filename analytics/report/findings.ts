import { HOOK_TIMEOUT_MS } from "../../hook/jev/decision-model.ts";
import type { Change } from "./changes.ts";
import { commonest, type Share, shareOf } from "./counts.ts";
import type { Episodes } from "./episodes.ts";
import type { Labelled } from "./evidence.ts";
import type { Advice, Finding } from "./finding.ts";
import { formatCount, formatCounts, formatNoun, formatPercent, formatScore, formatShare, formatUsd } from "./format.ts";
import { RATES } from "./rates.ts";
import type { Figures } from "./sections.ts";
import { shellWord } from "./shell-word.ts";
import { type Team, teamNotes, teamWarnings } from "./team-findings.ts";

interface Facts extends Figures, Team {
  episodes: Episodes;
  changes: Change[];
  /** Whether the judged calls keep their text, and whether the report may name any. */
  hasText: boolean;
  showsText: boolean;
  lacking: Labelled["lacking"];
}

type Rule = (facts: Facts) => Advice;

/** Under this many cases, a share says little. */
const ENOUGH = 5;
/** With fewer judged calls, no rule could save much. */
const WORTH_A_RULE = 100;
const DOCTOR = "jev doctor";
const ASK = "jev-report backtest --ask";

const exceeds = ({ of, rate }: Share, limit: number): boolean => of >= ENOUGH && (rate ?? 0) > limit;

const URGENT: Record<string, Rule> = {
  "rule-overridden": ({ episodes: { overridden } }) =>
    overridden.count > 0 && [
      `Claude went ahead with ${formatNoun(overridden.count, "call")} that a hard rule had stopped, for a reason that does not quote the user` +
        `${Object.keys(overridden.by_rule).length > 0 ? `: ${formatCounts(overridden.by_rule)}` : ""}.`,
      whyOf(overridden.ids, "markers"),
    ],
  coverage: ({ overview: { coverage }, standings }) => {
    // The reader's own set-up says nothing of a teammate's key.
    const noKey = standings.size > 1 ? "--by source" : DOCTOR;
    return (
      (exceeds(coverage.missed, 0.05) || coverage.missed.rate === 1) && [
        `${formatShare(coverage.missed, "call")} needed a judgment and got none: ${formatCounts(coverage.by_cause)}.`,
        "no-key" in coverage.by_cause ? noKey : "not-asked" in coverage.by_cause ? ASK : "why errors",
      ]
    );
  },
};

const WARNINGS: Record<string, Rule> = {
  unrecognised: ({ overview: { unrecognised } }) =>
    unrecognised > 0 && [
      `This release does not know the check or decision of ${formatNoun(unrecognised, "record")}, so most figures leave them out.`,
      `sql 'SELECT "check", decision, count(*) FROM decisions GROUP BY ALL'`,
    ],
  "mixed-models": ({ overview: { models } }) =>
    Object.keys(models).length > 1 && [
      `These logs mix models, whose scores do not compare: ${formatCounts(models)}.`,
      `--model ${shellWord(commonest(Object.entries(models)) as string)}`,
    ],
  "mixed-wordings": ({ overview: { wordings } }) =>
    Object.keys(wordings).length > 1 && [
      `The gate's questions were worded in ${Object.keys(wordings).length} ways, whose scores do not compare.`,
      `sql "SELECT imported_from, questions, min(ts), max(ts) FROM decisions GROUP BY ALL"`,
    ],
  stuck: ({ tripwires: { stuck }, episodes }) =>
    stuck > 0 && [
      `Claude got stuck on ${formatNoun(stuck, "tripwire")}, denied three times or more.`,
      whyOf(episodes.stuck, "trips"),
    ],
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
      `sql 'SELECT "check", count(*), quantile_disc(latency_ms, 0.95) AS p95 FROM decisions WHERE latency_ms > 0 GROUP BY ALL'`,
    ],
  "filter-loses": ({ overview: { filter } }) =>
    filter !== null &&
    filter.net_usd < 0 && [`The output filter cost ${formatUsd(-filter.net_usd)} more than it saved.`, "why filter"],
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
        `${formatShare(shareOf(row.fragile, judged), "judged call")} lie within Jev's own noise of a threshold.`,
        `replay --set auto=${formatScore(Math.min(row.auto + 0.05, 0.99))}`,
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
  "judged-most": ({ overview: { gate }, hasText, showsText }) =>
    hasText &&
    !showsText &&
    gate.judged >= WORTH_A_RULE && [
      "In a terminal, this report also names the commands that are judged most, and rules that would skip them.",
      "calibrate",
    ],
  unlabelled: ({ evidence, hasText }) =>
    evidence.labelled === 0 &&
    hasText && ["No sample is labelled, so this report cannot say whether the hooks were right.", "review"],
  "few-labels": ({ evidence: { labelled }, lacking, hasText }) =>
    hasText &&
    lacking &&
    lacking.labels > 0 && [
      `To suggest a threshold takes at least ${formatNoun(lacking.labels, "more label")}, beside your ${formatCount(labelled)}.`,
      lacking.check === "gate" ? "review" : `review --check ${lacking.check}`,
    ],
  labelled: ({ evidence: { labelled }, lacking }) =>
    lacking?.labels === 0 && [
      `Your ${formatNoun(labelled, "label")} can show which threshold suits this traffic.`,
      "tune",
    ],
};

/** What left a call unguarded comes first. No finding holds a path or logged text, so they are safe to pass on. */
export function findings(facts: Facts): Finding[] {
  const applied = (rules: Record<string, Rule>): [string, Advice][] =>
    Object.entries(rules).map(([id, rule]) => [id, rule(facts)]);
  const at = (level: Finding["level"], ...advice: [string, Advice][][]): Finding[] =>
    advice.flat().flatMap(([id, found]) => {
      if (!found) return [];
      const [text, next] = found;
      const reads_logs = next !== DOCTOR && next !== ASK;
      return { id, level, text, command: reads_logs ? `jev-report ${next}` : next, reads_logs };
    });
  return [
    ...at("warning", applied(URGENT), teamWarnings(facts), changeFindings(facts, true), applied(WARNINGS)),
    ...at("info", changeFindings(facts, false), teamNotes(facts), applied(NOTES)),
  ];
}

function changeFindings({ changes }: Facts, rose: boolean): [string, Advice][] {
  return changes
    .filter(({ beyond_chance, now, before }) => beyond_chance && (now.rate ?? 0) > (before.rate ?? 0) === rose)
    .map(({ figure, label, noun, now, before, cause }) => {
      const text =
        `${label} ${rose ? "rose" : "fell"} from ${formatPercent(before.rate)} to ${formatPercent(now.rate)} of ${noun}s, ` +
        `which is beyond chance${cause ? `: ${cause}` : ", with no single cause"}.`;
      // What has stopped, or found no key, leaves nothing for `why` to list.
      const kind = now.count > 0 && RATES.find((rate) => rate.figure === figure)?.kind;
      return ["change", [text, kind ? `why 10 ${kind}` : "--by source"]];
    });
}

const whyOf = (ids: string[], otherwise: string): string => `why ${ids.join(" ") || otherwise}`;

/** The `auto` that most calls ran at. */
function usualAuto({ replay }: Facts): number {
  return Number(commonest(Object.entries(replay.gate.logged_auto)));
}
