import type { Signals } from "../../hook/checks/signals.ts";
import { SIGNAL_SLOTS, SIGNALS_BY_CHECK } from "./columns.ts";
import { isAt, type StoredRecord, withoutNulls } from "./read-records.ts";
import { TIME_MS } from "./sql-text.ts";
import type { Table } from "./table.ts";

/** What a policy reads of a record besides its signals, and what became of it. Few records differ in these. */
export interface Ruling extends Pick<StoredRecord, "check" | "decision" | "imported_from" | "policy" | "thresholds"> {
  scored: boolean;
}

/** The walked records of one group that share a ruling. */
export interface Cohort extends Ruling {
  group: string;
  /** How many of them are in `decisions`. */
  count: number;
}

export interface WalkOptions {
  /** SQL that picks among `records`. Filtered ones come too, because session state needs them. */
  where: string;
  /** SQL for a record's group. */
  key?: string;
}

// The policies only ask whether two texts are equal, so 53 bits of a hash stand in for one.
const asNumber = (...values: string[]): string => `(hash(${values.join(", ")}) >> 11)::DOUBLE`;
const orNaN = (value: string): string => `coalesce(${value}, 'NaN'::DOUBLE)`;

const COLUMN = { cohort: 0, counted: 1, session: 2, time: 3, position: 4, fingerprint: 5, signals: 6 };

/** Points at the current record: keep its values, never the cursor. An absent number is NaN. */
export class Cursor {
  columns: Float64Array[] = [];
  row = 0;

  get counted(): boolean {
    return this.cell(COLUMN.counted) === 1;
  }
  /** Equal for the records of one session. A record with no session is a session of its own. */
  get session(): number {
    return this.cell(COLUMN.session);
  }
  get time(): number {
    return this.cell(COLUMN.time);
  }
  get position(): number {
    return this.cell(COLUMN.position);
  }
  get fingerprint(): number {
    return this.cell(COLUMN.fingerprint);
  }

  cell(column: number): number {
    return (this.columns[column] as Float64Array)[this.row] as number;
  }
}

/** The signals of a check, as an object that follows the cursor. */
function signalsAt(cursor: Cursor, names: readonly string[]): Signals {
  const getters = names.map((name, slot) => [
    name,
    { get: () => cursor.cell(COLUMN.signals + slot), enumerable: true },
  ]);
  return Object.create(Object.prototype, Object.fromEntries(getters));
}

export type Visit = (cursor: Cursor, signals: Signals) => void;

/**
 * Brings records into JavaScript, session by session and in order, so that the hook's own policies can decide them.
 * `visitorFor` is asked once for each cohort, and may pass it over.
 */
export async function walk(
  table: Table,
  { where, key = "NULL" }: WalkOptions,
  visitorFor: (cohort: Cohort) => Visit | undefined,
): Promise<void> {
  const { database, counted } = table;
  const shared = ['"check"', "decision", "imported_from", "scored"];
  const code = asNumber(key, ...shared, "settings_hash");
  const from = `FROM records WHERE ${where}`;
  const cohorts = await database.rows<{ code: number; size: number; settings: string; first: number }>(`
    SELECT ${code} AS code, coalesce(any_value(${key})::VARCHAR, '') AS "group", count(*) AS size, count_if(${counted}) AS count,
           ${shared.map((name) => `any_value(${name}) AS ${name}`).join(", ")},
           any_value(settings_hash)::VARCHAR AS settings, min(position) AS first
    ${from} GROUP BY code`);
  if (cohorts.length === 0) return;
  const examples = new Map(cohorts.map(({ settings, first }) => [settings, first]));
  const settingsOf = await settingsAt(table, [...examples.values()]);
  const cursor = new Cursor();
  const signalsOf = new Map(Array.from(SIGNALS_BY_CHECK, ([check, names]) => [check, signalsAt(cursor, names)]));
  const visitors = new Map(
    cohorts.map((row) => {
      const cohort = Object.assign(withoutNulls<Cohort>(row), settingsOf.get(row.settings));
      return [row.code, { visit: visitorFor(cohort), signals: signalsOf.get(cohort.check) ?? {} }];
    }),
  );
  let walked = 0;
  await database.streamNumbers(
    `SELECT ${code}, (${counted})::DOUBLE, if(session_id IS NULL, -1 - position, ${asNumber("session_id")}) AS session,
            ${orNaN(TIME_MS)} AS time, position, if(fingerprint IS NULL, 'NaN'::DOUBLE, ${asNumber("fingerprint")}),
            ${SIGNAL_SLOTS.map(orNaN).join(", ")}
     ${from} ORDER BY session, time, seq NULLS LAST, position`,
    (columns) => {
      const codes = columns[COLUMN.cohort] as Float64Array;
      cursor.columns = columns;
      for (cursor.row = 0; cursor.row < codes.length; cursor.row++) {
        const visitor = visitors.get(codes[cursor.row] as number);
        visitor?.visit?.(cursor, visitor.signals);
      }
      walked += codes.length;
    },
  );
  const expected = cohorts.reduce((sum, { size }) => sum + size, 0);
  await database.requireWhole(walked, expected);
}

/** The settings of the records at these positions, by `settings_hash`. They are slow to read for every record. */
export async function settingsAt(
  { database }: Table,
  positions: readonly number[],
): Promise<Map<string, Pick<Ruling, "policy" | "thresholds">>> {
  const rows = await database.rows<{ settings: string }>(
    `SELECT settings_hash::VARCHAR AS settings, policy, thresholds FROM records WHERE ${isAt(positions)}`,
  );
  return new Map(rows.map((row) => [row.settings, withoutNulls<Ruling>(row)]));
}
