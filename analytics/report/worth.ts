import { type Block, toned } from "../render/document.ts";
import type { OptionalFact } from "../render/facts.ts";
import { decided, NOTED, SENT, STOPPED } from "./conditions.ts";
import { type Counts, sumOf } from "./counts.ts";
import { countsBy, derived } from "./figure.ts";
import { formatCount, formatCounts, formatNoun, formatSeconds } from "./format.ts";
import { PAID } from "./spending.ts";
import type { Figure } from "./survey.ts";
import { SPEAKERS } from "./told.ts";

/** The times that a check stopped a call, told Claude something, or changed what it read. */
export interface Interventions {
  total: number;
  by_check: Counts;
}

/** The time that the hooks spent on requests. The percentiles are over all sessions, those with no request too. */
export interface Waiting {
  total: number;
  per_session: { median: number | null; p90: number | null };
}

/** The commands that were judged most among the latest `of` judged shell calls. Private text. */
export interface JudgedMost {
  of: number;
  /** `skip` is the `rules` command that would spare that many calls, where it is safe to offer one. */
  commands: {
    command: string;
    judged: number;
    wait_seconds: number;
    skip: { command: string; calls: number } | null;
  }[];
}

/** @internal */
export const INTERVENED = [
  NOTED,
  STOPPED,
  ...SPEAKERS.map(({ spoke }) => spoke),
  decided("filter", "filtered", "edit-denied"),
  decided("context", "hinted"),
].join(" OR ");

export function interventions(where = SENT): Figure<Interventions> {
  return derived(countsBy('"check"', `${where} AND (${INTERVENED})`), (by_check) => ({
    total: sumOf(Object.values(by_check), (count) => count),
    by_check,
  }));
}

/** A request that timed out kept the session waiting too. Claude calls the `jev_*` tools of its own accord. */
const WAITED = `if(${PAID} AND "check" IS DISTINCT FROM 'tool', latency_ms, NULL)`;

export const WAITING: Figure<Waiting> = async (survey) => {
  const inSessions = (key: string): string =>
    `SELECT ${key} AS group_key, session_id, coalesce(sum(${WAITED}), 0) AS waited FROM decisions GROUP BY ALL`;
  const aggregates = `sum(waited) AS total, median(waited) FILTER (session_id IS NOT NULL) AS median,
    quantile_disc(waited, 0.9) FILTER (session_id IS NOT NULL) AS p90`;
  // A session can span groups, and in the total it is still one session.
  const [ofAll, ofGroup = ofAll] = await Promise.all(
    [...new Set(["NULL", survey.key])].map((key) =>
      survey.aggregate<Record<"total" | "median" | "p90", number | null>>(aggregates, inSessions(key)),
    ),
  );
  return (group) => {
    const { total, median, p90 } = (group === undefined ? ofAll : ofGroup)?.(group) ?? {};
    return { total: seconds(total) ?? 0, per_session: { median: seconds(median), p90: seconds(p90) } };
  };
};

const seconds = (milliseconds: number | null = null): number | null =>
  milliseconds === null ? null : Math.round(milliseconds * 1000) / 1e6;

export function describeInterventions({ total, by_check }: Interventions, sessions: number): string {
  if (total === 0) return "never";
  const inSessions = sessions > 0 ? ` in ${formatNoun(sessions, "session")}` : "";
  return `${formatNoun(total, "time")}${inSessions}: ${formatCounts(by_check)}`;
}

export function waitingFact({ total, per_session: { median, p90 } }: Waiting): OptionalFact {
  const perSession =
    median !== null && p90 !== null
      ? `: ${formatSeconds(median)} in the median session, ${formatSeconds(p90)} at the 90th percentile`
      : "";
  return total > 0 && ["Waiting added", `${formatSeconds(total)}${perSession}`];
}

export function describeJudgedMost({ judged_most }: { judged_most: JudgedMost | null }): Block[] {
  if (!judged_most?.commands.length) return [];
  const items = judged_most.commands.map(({ command, judged, wait_seconds, skip }, place) => ({
    text: [
      toned("code", command),
      `: ${formatCount(judged)}${place === 0 ? ` of the latest ${formatCount(judged_most.of)} judged shell` : ""} calls, ${formatSeconds(wait_seconds)} of waiting`,
      skip ? `. To skip ${formatCount(skip.calls)} that scored low:` : "",
    ],
    command: skip?.command,
  }));
  return [{ kind: "list", items }];
}
