import { DECISIONS } from "../../hook/vocabulary.ts";
import type { Overview } from "../figures/sections.ts";
import { gateOutcome, SILENT } from "../replay/outcome.ts";
import { NO_SESSION } from "../table/fields.ts";
import type { LogStore } from "../table/table.ts";
import { isGatedCall, isJudged, isUnanswered } from "./gate-calls.ts";
import { hasModelTime, spendFigures } from "./spend.ts";
import { countOf, countsBy, decided, share, type Tally } from "./tally.ts";

const KNOWN_DECISIONS = new Map<string, readonly string[]>(Object.entries(DECISIONS));

/** The figures that cannot be added up from tallies. */
export type Spread = Pick<Overview, "sessions" | "latency_ms">;

export const NO_SPREAD: Spread = { sessions: 0, latency_ms: { n: 0, p50: null, p95: null } };

/** By the code of each source, or for all of them together under code 0. */
export async function querySpread(store: LogStore, bySource: boolean): Promise<Map<number, Spread>> {
  const timed = `FILTER (NOT isnan(latency_ms) AND ${store.profileIs(hasModelTime)})`;
  // `quantile_disc` is the nearest rank.
  const rows = await store.database.rows<{ code: number; sessions: number; n: number; ranks: number[] | null }>(`
    SELECT ${bySource ? "origin" : "0"} AS code, count(DISTINCT nullif(session, ${NO_SESSION}))::DOUBLE AS sessions,
           count(*) ${timed}::DOUBLE AS n, quantile_disc(latency_ms, [0.5, 0.95]) ${timed} AS ranks
    FROM entries WHERE ${store.counted} GROUP BY ALL`);
  return new Map(
    rows.map(({ code, sessions, n, ranks }) => [
      code,
      { sessions, latency_ms: { n, p50: ranks?.[0] ?? null, p95: ranks?.[1] ?? null } },
    ]),
  );
}

export function overview(tallies: readonly Tally[], spread: Spread): Overview {
  const calls = tallies.filter(isGatedCall);
  const unanswered = calls.filter(isUnanswered);
  const judged = countOf(calls, isJudged);
  const passed = (call: Tally): boolean =>
    call.observed || (gateOutcome(call) === SILENT && call.decision !== "trip-repeat" && !call.channel);
  const times = tallies.flatMap(({ first, last }) => (first === null || last === null ? [] : [first, last]));
  times.sort((left, right) => left - right);
  return {
    from: isoTime(times[0]),
    to: isoTime(times.at(-1)),
    sessions: spread.sessions,
    gate: {
      skipped: countOf(calls, decided("gate", "skip")),
      judged,
      unjudged: countOf(calls, decided("gate", "unjudged")),
      errors: countOf(calls, decided("gate", "error")),
    },
    passed_silently: share(countOf(calls, passed), countOf(calls)),
    coverage: {
      missed: share(countOf(unanswered), judged + countOf(unanswered)),
      by_cause: countsBy(unanswered, (call) => (call.decision === "unjudged" ? "no-key" : errorKind(call))),
    },
    latency_ms: spread.latency_ms,
    errors: countsBy(tallies, (tally) => tally.decision === "error" && errorKind(tally)),
    unrecognised: countOf(tallies, isUnrecognised),
    models: countsBy(tallies, (tally) => tally.scored && tally.model),
    wordings: countsBy(calls, (call) => call.scored && wordingOf(call)),
    ...spendFigures(tallies),
  };
}

/** Other tools log no hash of their questions. jevwire rewrote all of its own in 0.5, when it began to log thresholds. */
function wordingOf({ questions, imported_from, thresholds }: Tally): string | undefined {
  if (imported_from !== "jevwire") return questions ?? imported_from;
  return questions ?? (thresholds ? "jevwire from 0.5" : "jevwire before 0.5");
}

/** Other tools have decisions of their own, which their readers let through on purpose. */
function isUnrecognised({ imported_from, check = "", decision = "" }: Tally): boolean {
  return !imported_from && decision !== "error" && !KNOWN_DECISIONS.get(check)?.includes(decision);
}

const errorKind = ({ error_kind }: Tally): string => error_kind ?? "unknown";

const isoTime = (time: number | undefined): string | null => (time === undefined ? null : new Date(time).toISOString());
