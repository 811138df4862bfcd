import { FIELD_LIST, type FieldName } from "../../hook/log/fields.ts";
import { decided, IN_ORDER, JUDGED, NOTED, PROMPT } from "../report/conditions.ts";
import { IS_STEP } from "../report/episodes.ts";
import { formatNoun } from "../report/format.ts";
import { quoteName } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

/** All that the note limiter, an episode and a prompt's notes read of a record. None of it is text. */
const HISTORY_FIELDS = new Set<FieldName>([
  ...([
    "id",
    "ts",
    "seq",
    "session_id",
    "origin",
    "imported_from",
    "check",
    "decision",
    "observed",
    "backtest",
  ] as const),
  ...(["policy", "thresholds", "signals", "fingerprint", "trip_id", "marker_check"] as const),
]);

/** A query for the positions of the records outside the filters on which a figure of those inside depends. */
const history = (counted: string): string => `
  SELECT position FROM (
    SELECT position, ts, seq, session_id, trip_id, "check", decision, scored, ${counted} AS counts FROM records
    WHERE (${PROMPT} OR ${JUDGED} OR ${NOTED} OR ${IS_STEP}) AND session_id IN (
      SELECT session_id FROM records GROUP BY session_id HAVING bool_or(${counted}) AND NOT bool_and(${counted}))
  )
  WINDOW session AS (PARTITION BY session_id ${IN_ORDER})
  QUALIFY NOT counts AND (
    (${PROMPT} OR ${JUDGED}) AND bool_or(counts AND (${JUDGED} OR ${NOTED})) OVER (session ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
    OR ${NOTED} AND last_value(if(${PROMPT}, counts, NULL) IGNORE NULLS) OVER session
    OR ${IS_STEP} AND trip_id IS NOT NULL AND bool_or(counts AND ${decided("gate", "trip")}) OVER (PARTITION BY session_id, trip_id)
  )`;

/**
 * A filter can fall inside a session, whose other records still weigh on the figures. So this puts those back into
 * `decisions`, marked `uncounted`, and gives their number. The table is then good only for writing out.
 */
export async function addHistory({ database, counted, isFiltered }: Table): Promise<number> {
  const added = isFiltered ? await database.run(`CREATE TABLE history AS ${history(counted)}`) : 0;
  if (added === 0) return 0;
  const reduced = FIELD_LIST.flatMap(([name]) => {
    if (name === "uncounted") return "if(counts, NULL, true) AS uncounted";
    return HISTORY_FIELDS.has(name) ? [] : `if(counts, ${quoteName(name)}, NULL) AS ${quoteName(name)}`;
  });
  await database.run(`
    CREATE OR REPLACE VIEW decisions AS SELECT * EXCLUDE (counts) REPLACE (${reduced.join(", ")})
    FROM (SELECT *, ${counted} AS counts FROM records) WHERE counts OR position IN (FROM history)`);
  return added;
}

export const describeHistory = (records: number): string =>
  `it also holds ${formatNoun(records, "record")} from outside the filters, marked "uncounted" and with no text. ` +
  "Replay and tripwires need them for the sessions that a filter cuts.";
