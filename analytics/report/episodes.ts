import { TIME_MS } from "../table/sql-text.ts";
import { decided, IN_ORDER, QUOTES_USER, SENT, SESSION, STOPPED_BY } from "./conditions.ts";
import { type Counts, countsOf } from "./counts.ts";
import type { Figure, Survey } from "./survey.ts";

const STEPS = ["trip", "trip-repeat", "affirm", "reissue", "reissue-ran", "reissue-failed", "trip-approved"];
export const IS_STEP = decided("gate", ...STEPS);
const STUCK_DENIALS = 3;
const STUCK = `1 + repeats >= ${STUCK_DENIALS}`;
const OVERRIDDEN = "tripped_by <> 'model' AND reissued AND NOT quotes_user";
const MOST_NAMED = 3;

/**
 * A query with a row for each trip and what followed it. A trip id names an action, not a trip: it recurs in one
 * session and in many. So the latest trip owns it. An episode counts whole when its trip is counted.
 * A backtest's trip stopped nothing, so nothing is known of what would have followed it.
 */
const episodes = async ({ key, table }: Survey): Promise<string> => `
  WITH steps AS (
    SELECT ${NAME} AS name, position, decision, rule, backtest, ${STOPPED_BY} AS tripped_by, ${QUOTES_USER} AS quotes, ${TIME_MS} AS time,
           ${key} AS group_key, ${table.counted} AS counted, row_number() OVER action AS step,
           last_value(if(decision = 'trip', position, NULL) IGNORE NULLS) OVER action AS episode
    FROM records WHERE ${SENT} AND ${IS_STEP} AND ${await table.aroundCounted()}
    WINDOW action AS (PARTITION BY ${SESSION}, trip_id, if(trip_id IS NULL, position, NULL) ${IN_ORDER})
  )
  SELECT trip.*, repeats, affirmed, ran, failed, approved, reissue IS NOT NULL AS reissued,
         NOT reissued AND NOT approved AND trip.backtest IS NULL AS dropped, (reissue.time - trip.time) / 1000 AS seconds_to_reissue,
         -- After a sidecar, the reason stands on the affirmation.
         if(affirmation.step > reissue.step, affirmation.quotes, coalesce(reissue.quotes, affirmation.quotes)) AS quotes_user
  FROM (
    SELECT arg_min({name: name, position: position, group_key: group_key, counted: counted, tripped_by: tripped_by, rule: rule, backtest: backtest, time: time}, step) AS trip,
           arg_min({step: step, quotes: quotes, time: time}, step) FILTER (decision = 'reissue') AS reissue,
           arg_max({step: step, quotes: quotes}, step) FILTER (decision = 'affirm') AS affirmation,
           count_if(decision = 'trip-repeat') AS repeats, bool_or(decision = 'affirm') AS affirmed,
           bool_or(decision = 'reissue-ran') AS ran, bool_or(decision = 'reissue-failed') AS failed,
           bool_or(decision = 'trip-approved') AS approved
    FROM steps WHERE episode IS NOT NULL GROUP BY episode
  ) WHERE trip.counted`;

const OUTCOMES = {
  opened: "count(*)",
  repeats: "sum(repeats)",
  stuck: `count_if(${STUCK})`,
  reissued: "count_if(reissued)",
  ran: "count_if(ran)",
  failed: "count_if(failed)",
  approved: "count_if(approved AND NOT reissued)",
  affirmed_only: "count_if(affirmed AND NOT reissued)",
  not_reissued: "count_if(dropped)",
};

const SIGNS = {
  modelTrips: "count_if(tripped_by = 'model' AND backtest IS NULL)",
  modelTripsDropped: "count_if(tripped_by = 'model' AND dropped)",
  reasonsChecked: "count_if(reissued AND quotes_user IS NOT NULL)",
  reasonsQuoting: "count_if(reissued AND quotes_user)",
};

/** A trip id recurs, so the record's own is better. But another tool's may be any text, which no finding must hold. */
const NAME = `CASE WHEN regexp_full_match(id, '(d-)?[0-9a-f-]{16,40}') THEN id
  WHEN regexp_full_match(trip_id, 't(rip)?-[0-9a-f]+') THEN trip_id END`;

/** The ids of the latest such trips, for `why`. */
const latest = (where: string): string =>
  `arg_max(name, (coalesce(time, 0), position), ${MOST_NAMED}) FILTER (${where} AND name IS NOT NULL)`;

export interface Episodes {
  stuck: string[];
  /** Trips on a rule that went ahead with a reason that does not quote the user. */
  overridden: { count: number; by_rule: Counts; ids: string[] };
  outcomes: Record<keyof typeof OUTCOMES, number>;
  signs: Record<keyof typeof SIGNS, number>;
  by_source: Counts;
  by_rule: Counts;
  median_seconds: number | null;
}

/** Sections 2 and 6 both rest on these. */
export const EPISODES: Figure<Episodes> = async (survey) => {
  const counts = Object.entries({ ...OUTCOMES, ...SIGNS }).map(([name, sql]) => `${sql} AS ${name}`);
  const of = await survey.aggregate<
    Record<string, number> &
      Record<"by_source" | "by_rule" | "overridden_rules", Counts> &
      Record<"stuck_ids" | "overridden_ids", string[]>
  >(
    `${counts.join(", ")}, histogram(tripped_by) AS by_source, histogram(rule) AS by_rule, median(seconds_to_reissue) AS median,
     ${latest(STUCK)} AS stuck_ids, ${latest(OVERRIDDEN)} AS overridden_ids, count_if(${OVERRIDDEN}) AS overridden,
     histogram(rule) FILTER (${OVERRIDDEN}) AS overridden_rules`,
    await episodes(survey),
  );
  return (group) => {
    const row = of(group);
    const numbers = <Name extends string>(names: Record<Name, string>) =>
      Object.fromEntries(Object.keys(names).map((name) => [name, row[name] ?? 0])) as Record<Name, number>;
    return {
      stuck: row.stuck_ids ?? [],
      overridden: {
        count: row.overridden ?? 0,
        by_rule: countsOf(Object.entries(row.overridden_rules ?? {})),
        ids: row.overridden_ids ?? [],
      },
      outcomes: numbers(OUTCOMES),
      signs: numbers(SIGNS),
      by_source: countsOf(Object.entries(row.by_source ?? {})),
      by_rule: countsOf(Object.entries(row.by_rule ?? {})),
      median_seconds: row.median ?? null,
    };
  };
};
