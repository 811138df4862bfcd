import { UsageError } from "../errors.ts";
import type { Logs } from "../load/load-logs.ts";
import { momentAt } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { causeOfChange } from "./change-causes.ts";
import { type Change, NEEDS_PERIOD, type Tested, testChanges } from "./changes.ts";
import type { Tally } from "./compare-sessions.ts";
import { SESSION_OR_DAY } from "./conditions.ts";
import { count } from "./figure.ts";
import { RATES } from "./rates.ts";
import type { Previous } from "./report.ts";
import type { Figures } from "./sections.ts";
import { type Figure, Survey } from "./survey.ts";

/** The figures of the period of equal length before the table's, and how the rates have changed since. */
export async function comparePeriods(
  { table, countsBacktest }: Logs,
  sections: Figure<Figures>,
): Promise<{ previous: Previous; changes: Change[] }> {
  const { first, last } = table.period;
  const end = last === undefined ? Date.now() : last + 1;
  if (first === undefined || first >= end) throw new UsageError(NEEDS_PERIOD);
  const before = { first: first - (end - first), last: first - 1 };
  const alike = countsBacktest ? [] : ["backtest IS NULL"];
  const previous = await table.during(before, alike, async () => {
    const survey = new Survey(table);
    const [figuresOf, recordsOf] = await Promise.all([survey.take(sections), survey.take(RECORDS)]);
    const [from, to] = [before.first, before.last].map((time) => new Date(time).toISOString()) as [string, string];
    return { period: { from, to }, records: recordsOf(), ...figuresOf() };
  });
  const period = `if(ts >= ${momentAt(first)}, 'now', 'before')`;
  const changes = await table.during({ first: before.first, last }, alike, () => changesBetween(table, period));
  return { previous, changes };
}

const RECORDS = count("true");

async function changesBetween(table: Table, period: string): Promise<Change[]> {
  const sessions = await sessionTallies(table, period);
  const talliesIn = (name: string, place: number): Tally[] =>
    sessions.flatMap((session) => (session.period === name ? (session.tallies[place] as Tally) : []));
  const tested = testChanges(
    RATES.map((_, place) => ({ now: talliesIn("now", place), before: talliesIn("before", place) })),
  );
  const changes: Change[] = [];
  for (const [place, rate] of RATES.entries()) {
    const { figure, label, noun } = rate;
    const test = tested[place] as Tested;
    if (test.now.of + test.before.of === 0) continue;
    const cause = test.beyond_chance ? await causeOfChange(table, period, rate, test) : null;
    changes.push({ figure, label, noun, ...test, cause });
  }
  return changes;
}

function sessionTallies(table: Table, period: string): Promise<{ period: string; tallies: Tally[] }[]> {
  const tallies = RATES.map(
    ({ part, whole }) =>
      `{count: coalesce(sum(records) FILTER (${part}), 0), exposure: coalesce(sum(records) FILTER (${whole}), 0)}`,
  );
  return table.database.rows(`
    SELECT period, [${tallies.join(", ")}] AS tallies FROM (
      SELECT ${period} AS period, origin, ${SESSION_OR_DAY},
             "check", decision, scored, count(*) AS records
      FROM decisions GROUP BY ALL
    ) GROUP BY period, origin, session_id, day ORDER BY ALL`);
}
