import { DECISIONS } from "../../hook/vocabulary.ts";
import { OWN_WORDING, peerQuirk, WORDING } from "../load/formats/peers.ts";
import type { Input } from "../load/input.ts";
import type { Block } from "../render/document.ts";
import { countsFact, facts, paragraph } from "../render/facts.ts";
import { isoTime } from "../table/sql-text.ts";
import {
  decided,
  ERROR_KIND,
  GATED,
  JUDGED,
  ledTo,
  MISSED_BECAUSE,
  not,
  UNANSWERED,
  UNSCORED_FATES,
  unscored,
} from "./conditions.ts";
import { type Counts, countsOf, type Share, sumOf } from "./counts.ts";
import { count, countsBy, derived, figures, share } from "./figure.ts";
import { formatCount, formatCounts, formatNoun, formatPercent, formatShare, formatTime } from "./format.ts";
import type { Observed } from "./observed.ts";
import { PAID, SPENDING, type Spending, spendingFacts } from "./spending.ts";
import type { Figure } from "./survey.ts";
import { describeInterventions, type Interventions, interventions, type Waiting, waitingFact } from "./worth.ts";

export interface Overview extends Spending {
  /** The first and last record, as UTC times. */
  from: string | null;
  to: string | null;
  sessions: number;
  /** What was sent. `observed.interventions` has what observe mode held back. */
  interventions: Interventions;
  wait_seconds: Waiting;
  /** What became of the gated calls. These add up to `passed_silently.of`. */
  gate: Record<"judged" | keyof typeof UNSCORED_FATES, number>;
  /** Gated calls about which nothing was said, of all gated calls. */
  passed_silently: Share;
  /** Gated calls that got no judgment, of those that needed one. A cause is `no-key` or an error kind. */
  coverage: { missed: Share; by_cause: Counts };
  latency_ms: { n: number; p50: number | null; p95: number | null };
  /** Errors of every check, by kind. */
  errors: Counts;
  /** Records of our own format whose check or decision this release does not know. */
  unrecognised: number;
  /** Scored records by model, and the gate's by the hash of its question wording, or by tool where there is none. */
  models: Counts;
  wordings: Counts;
}

const IS_KNOWN = Object.entries(DECISIONS).map(([check, decisions]) => decided(check, ...decisions));
const PASSED = `observed OR ${not(`${ledTo("gate")} OR decision = 'trip-repeat' OR channel <> ''`)}`;
const TIMED = `${PAID} AND ${not("model IS NULL AND decision = 'error'")} AND NOT ${peerQuirk("otherTiming")}`;

/** A request that timed out kept the session waiting too. Claude calls the `jev_*` tools of its own accord. */
const WAITED = `if(${PAID} AND "check" IS DISTINCT FROM 'tool', latency_ms, NULL)`;

const SESSIONS: Figure<Pick<Overview, "from" | "to" | "sessions" | "wait_seconds">> = async (survey) => {
  type Row = Record<"first" | "last", string> & Record<"sessions" | "total" | "median" | "p90", number>;
  const inSessions = (key: string): string => `
    SELECT ${key} AS group_key, session_id, min(ts) AS first, max(ts) AS last, coalesce(sum(${WAITED}), 0) AS waited
    FROM decisions GROUP BY ALL`;
  const aggregates = `${isoTime("min(first)")} AS first, ${isoTime("max(last)")} AS last, count(session_id) AS sessions,
    sum(waited) AS total, median(waited) FILTER (session_id IS NOT NULL) AS median,
    quantile_disc(waited, 0.9) FILTER (session_id IS NOT NULL) AS p90`;
  // A session can span groups, and in the total it is still one session.
  const [ofAll, ofGroup = ofAll] = await Promise.all(
    [...new Set(["NULL", survey.key])].map((key) => survey.aggregate<Row>(aggregates, inSessions(key))),
  );
  return (group) => {
    const { first, last, sessions, total, median, p90 } = (group === undefined ? ofAll : ofGroup)?.(group) ?? {};
    return {
      from: first ?? null,
      to: last ?? null,
      sessions: sessions ?? 0,
      wait_seconds: { total: seconds(total) ?? 0, per_session: { median: seconds(median), p90: seconds(p90) } },
    };
  };
};

const seconds = (milliseconds: number | null = null): number | null =>
  milliseconds === null ? null : Math.round(milliseconds * 1000) / 1e6;

export const LATENCY: Figure<Overview["latency_ms"]> = async (survey) => {
  // `quantile_disc` is the nearest rank.
  const of = await survey.aggregate<{ n: number; ranks: number[] }>(
    "count(latency_ms) AS n, quantile_disc(latency_ms, [0.5, 0.95]) AS ranks",
    `SELECT latency_ms, ${survey.key} AS group_key FROM decisions WHERE ${TIMED}`,
  );
  return (group) => ({ n: of(group).n ?? 0, p50: of(group).ranks?.[0] ?? null, p95: of(group).ranks?.[1] ?? null });
};

/** These go by the settings, which are slow to read for every record. */
const PEER_WORDINGS: Figure<Partial<{ wordings: Counts }>> = async (survey) => {
  const where = `imported_from IS NOT NULL AND questions IS NULL AND ${JUDGED}`;
  if ((await survey.take(count(where)))() === 0) return () => ({});
  return survey.aggregate(
    "histogram(wording) AS wordings",
    `SELECT ${WORDING} AS wording, ${survey.key} AS group_key FROM decisions WHERE ${where}`,
  );
};

export const OVERVIEW = figures<Overview>({
  from: derived(SESSIONS, ({ from }) => from),
  to: derived(SESSIONS, ({ to }) => to),
  sessions: derived(SESSIONS, ({ sessions }) => sessions),
  interventions: interventions(),
  wait_seconds: derived(SESSIONS, ({ wait_seconds }) => wait_seconds),
  gate: figures({
    judged: count(JUDGED),
    ...Object.fromEntries(Object.entries(UNSCORED_FATES).map(([fate, names]) => [fate, count(unscored(...names))])),
  }) as Figure<Overview["gate"]>,
  passed_silently: share(`${GATED} AND (${PASSED})`, GATED),
  coverage: figures({
    missed: share(UNANSWERED, `${JUDGED} OR ${UNANSWERED}`),
    by_cause: countsBy(MISSED_BECAUSE, UNANSWERED),
  }),
  latency_ms: LATENCY,
  errors: countsBy(ERROR_KIND, "decision = 'error'"),
  // Other tools have decisions of their own, which their readers let through on purpose.
  unrecognised: count(not(`imported_from <> '' OR decision = 'error' OR ${IS_KNOWN.join(" OR ")}`)),
  models: countsBy("model", "scored"),
  wordings: derived(figures({ own: countsBy(OWN_WORDING, JUDGED), peers: PEER_WORDINGS }), ({ own, peers }) =>
    countsOf([...Object.entries(own), ...Object.entries(peers.wordings ?? {})]),
  ),
  ...SPENDING,
});

interface Described {
  overview: Overview;
  observed: Observed;
  input: Input;
  time_zone: string | null;
}

export function describeOverview({ overview, observed, input, time_zone }: Described): Block[] {
  const { gate, passed_silently, coverage, latency_ms } = overview;
  const models = Object.keys(overview.models);
  const errors = Object.values(overview.errors).reduce((sum, count) => sum + count, 0);
  const period = describePeriod(overview, time_zone);
  return facts([
    period !== null && ["Period", period],
    [
      input.backtest?.counted === input.records ? "Would step in" : "Stepped in",
      describeInterventions(overview.interventions, overview.sessions),
    ],
    observed.records > 0 && ["Only observed", describeInterventions(observed.interventions, 0)],
    ...spendingFacts(overview),
    waitingFact(overview.wait_seconds),
    ["Read", describeInput(input, overview.sessions)],
    input.backtest !== undefined && ["Backtest", describeBacktestRecords(input.backtest, input.records)],
    passed_silently.of > 0 && [
      "Gated calls",
      `${formatCount(passed_silently.of)}, of which ${formatPercent(passed_silently.rate)} passed silently ` +
        `(${describeFates(gate)})`,
    ],
    coverage.missed.of > 0 && [
      "Coverage",
      coverage.missed.count === 0
        ? "every call that needed a judgment got one"
        : `${formatShare(coverage.missed, "call")} needed a judgment and got none: ${formatCounts(coverage.by_cause)}`,
    ],
    // Coverage has already named the gate's errors.
    errors > gate.errors && countsFact("Errors", overview.errors),
    latency_ms.p50 !== null &&
      latency_ms.p95 !== null && [
        "Latency",
        `median ${formatCount(latency_ms.p50)} ms, p95 ${formatCount(latency_ms.p95)} ms, ` +
          `over ${formatNoun(latency_ms.n, "decision")}`,
      ],
    models.length > 1 ? countsFact("Mixed models", overview.models) : models.length === 1 && ["Model", models],
    Object.keys(overview.wordings).length > 1 && countsFact("Mixed wordings", overview.wordings),
  ]);
}

function describeFates(gate: Overview["gate"]): string {
  const fates = {
    skipped: gate.skipped,
    judged: gate.judged,
    "stopped by a rule": gate.stopped_by_rule,
    "stopped again": gate.repeated,
    "re-issued": gate.reissued,
    unanswered: gate.unjudged + gate.errors,
  };
  return Object.entries(fates)
    .flatMap(([fate, calls]) => (calls > 0 ? `${formatCount(calls)} ${fate}` : []))
    .join(", ");
}

function describePeriod({ from, to }: Overview, zone: string | null): string | null {
  if (from === null || to === null) return null;
  return `${formatTime(from, zone)} to ${formatTime(to, zone)}${zone === null ? "" : ` (${zone})`}`;
}

function describeInput(input: Input, sessions: number): string {
  const inSessions = sessions > 0 ? ` in ${formatNoun(sessions, "session")}` : "";
  // A team's folder holds the labels that came with its logs.
  const logs = input.files.filter(({ format }) => format !== "labels");
  return [
    `${formatNoun(input.records, "record")}${inSessions}, from ${formatNoun(logs.length, "file")}`,
    ...describeLeftOut({ ...input, ignored: sumOf(logs, ({ ignored }) => ignored) }),
  ].join("; ");
}

function describeBacktestRecords({ counted, left_out }: NonNullable<Input["backtest"]>, records: number): string {
  if (left_out > 0) {
    return `${formatNoun(left_out, "record")} left out, to keep these figures live. --with-backtest counts them too.`;
  }
  const which = counted === records ? "All records" : `${formatCount(counted)} of the records`;
  return `${which}. They show what would have happened: Claude was told nothing, so what it would have re-issued is unknown.`;
}

function describeLeftOut({ duplicates, filtered, damaged, ignored }: Input): string[] {
  return [
    duplicates > 0 && `${formatNoun(duplicates, "duplicate")} dropped`,
    filtered > 0 && `${formatNoun(filtered, "record")} outside the filters`,
    damaged > 0 && `${formatNoun(damaged, "damaged line")} left out`,
    ignored > 0 && `${formatNoun(ignored, "line")} with no decision`,
  ].filter((part) => part !== false);
}

export function describeEmptyLog({ input }: Described): Block[] {
  const leftOut = describeLeftOut(input).join("; ");
  if (input.filtered > 0) {
    return [
      paragraph(
        `No record is left to count: ${leftOut}. Widen or drop --since, --until, --source, --project or --model.`,
      ),
    ];
  }
  return [
    paragraph(
      `There are no decisions to report yet${leftOut && ` (${leftOut})`}. ` +
        "The jev plugin logs them while Claude Code works. Install it, and come back after a session:",
    ),
    {
      kind: "commands",
      lines: ["claude plugin marketplace add <git URL of jev-report>", "claude plugin install jev@jev-report"],
    },
    paragraph("Or see now what the hooks would have done in your past sessions, or the report on a sample team:"),
    { kind: "commands", lines: ["jev-report backtest", "jev-report --demo"] },
  ];
}
