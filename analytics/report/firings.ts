import { CHECKS } from "../../hook/checks/definitions.ts";
import { topTripSignal } from "../../hook/checks/gate/policy.ts";
import { gateSignals } from "../table/read-records.ts";
import { isOneOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { MODEL_TRIP } from "./conditions.ts";
import { type ListedCall, listedCalls } from "./listed-calls.ts";
import { INTERVENED } from "./worth.ts";

/** Why a check stepped in, or under observe mode would have. */
export interface Cause {
  check: string;
  decision: string;
  rule: string | null;
  signal: string | null;
  observed: boolean;
}

/** Places in `days`, `sources` and `causes`. A day or source of null stands for all of them. */
export type Cell = [day: number | null, source: number | null, cause: number, count: number];

/** Every intervention, counted by day, source and cause. */
export interface Firings {
  /** In order. The records with no time are the day "". */
  days: string[];
  sources: string[];
  causes: Cause[];
  /** Whether a cell has both a day and a source. If not, each intervention is in one cell of either kind. */
  crossed: boolean;
  cells: Cell[];
  /** Private text, newest first: null unless the report was asked to hold it. */
  listed: (ListedCall & { cell: Cell })[] | null;
}

// A cell takes about 14 bytes of the page, and a listed call about 400.
const MOST_CELLS = 50_000;
const MOST_LISTED = 2000;

/** Another tool's reasons can be sentences, which must not leave without --with-text. */
const KNOWN_REASONS = CHECKS.flatMap(({ signals = [], words = [] }) => [...signals, ...words]);

interface Row extends Cause {
  day: string;
  source: string;
  count: number;
  /** Only a model's trips have one, and so stand alone: their signal is not in the log. */
  trip: number | null;
}

/** @internal `localDate` is SQL for a record's day. */
export async function firings(table: Table, localDate: string, withText: boolean): Promise<Firings> {
  const { database } = table;
  const fired = `(SELECT coalesce((${localDate})::VARCHAR, '') AS day, origin AS source, "check", decision, rule,
      coalesce(firm[1], if(${isOneOf("reasons[1]", KNOWN_REASONS)}, reasons[1], NULL)) AS signal,
      observed IS TRUE AS observed, if(${MODEL_TRIP}, position, NULL) AS trip, position, ts
    FROM decisions WHERE ${INTERVENED})`;
  const [rows, signals, days, sources] = await Promise.all([
    database.rows<Row>(`SELECT * EXCLUDE (position, ts), count(*) AS count FROM ${fired} GROUP BY ALL ORDER BY ALL`),
    tripSignals(table),
    database.values<string>(
      `SELECT coalesce(day::VARCHAR, '') FROM (SELECT DISTINCT ${localDate} AS day FROM decisions) ORDER BY 1`,
    ),
    database.values<string>("SELECT DISTINCT origin FROM decisions ORDER BY 1"),
  ]);
  const [placeOfDay, placeOfSource] = [placesOf(days), placesOf(sources)];
  const causes = new Map<string, number>();
  const cellOf = ({ day, source, count, trip, ...cause }: Row): Cell => {
    const { check, decision, rule, signal, observed } = cause;
    const key = JSON.stringify({
      check,
      decision,
      rule,
      signal: trip === null ? signal : (signals.get(trip) ?? null),
      observed,
    });
    if (!causes.has(key)) causes.set(key, causes.size);
    return [placeOfDay.get(day) as number, placeOfSource.get(source) as number, causes.get(key) as number, count];
  };
  const cells = merged(rows.map(cellOf));
  const crossed = cells.length <= MOST_CELLS;
  const listed = withText ? await listedFirings(table, fired, cellOf) : null;
  return {
    days,
    sources,
    causes: Array.from(causes.keys(), (key) => JSON.parse(key)),
    crossed,
    cells: crossed ? cells : merged(cells.flatMap(uncrossed)),
    listed,
  };
}

/** The latest of every day, source and cause come before the second of any, so that few choices list nothing. */
async function listedFirings(table: Table, fired: string, cellOf: (row: Row) => Cell): Promise<Firings["listed"]> {
  const newestFirst = "ts DESC NULLS LAST, position DESC";
  const turnAmong = (alike: string): string => `row_number() OVER (PARTITION BY ${alike} ORDER BY ${newestFirst})`;
  const rows = await table.database.rows<Row & { position: number }>(`
    SELECT * EXCLUDE (ts), 1 AS count FROM ${fired}
    ORDER BY least(${["day", "source", "rule"].map(turnAmong).join(", ")}, 5 + ${turnAmong('day, source, "check", decision')}), ${newestFirst}
    LIMIT ${MOST_LISTED}`);
  return listedCalls(table, new Map(rows.map((row) => [row.position, { cell: cellOf(row) }])));
}

/** By position, as section 2 has them. */
async function tripSignals(table: Table): Promise<Map<number, string | undefined>> {
  const trips = await gateSignals<number>(table, MODEL_TRIP, "position");
  return new Map(trips.map(([position, signals]) => [position, topTripSignal(signals)]));
}

const placesOf = (names: string[]): Map<string, number> => new Map(names.map((name, place) => [name, place]));

const uncrossed = ([day, source, cause, count]: Cell): Cell[] => [
  [day, null, cause, count],
  [null, source, cause, count],
];

function merged(cells: Cell[]): Cell[] {
  const sums = new Map<string, Cell>();
  for (const [day, source, cause, count] of cells) {
    const key = `${day} ${source} ${cause}`;
    sums.set(key, [day, source, cause, count + (sums.get(key)?.[3] ?? 0)]);
  }
  return [...sums.values()];
}
