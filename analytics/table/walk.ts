import type { Signals } from "../../hook/checks/signals.ts";
import { SIGNAL_SLOTS, SIGNALS_BY_CHECK } from "./columns.ts";
import { groupsWithSettings, type StoredRecord } from "./read-records.ts";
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
  /** Their `settings_hash`. */
  settings: string;
}

export interface WalkOptions {
  /** SQL that picks among `records`. Filtered ones come too, because session state needs them. */
  where: string;
  /** SQL for a record's group. */
  key?: string;
  /** Gives SQL for those of them that need a visit. The others only count towards their cohort. */
  visited?: (cohorts: readonly Cohort[]) => string;
}

// The policies only ask whether two texts are equal, so 53 bits of a hash stand in for one.
const asNumber = (...values: string[]): string => `(hash(${values.join(", ")}) >> 11)::DOUBLE`;
const orNaN = (value: string): string => `coalesce(${value}, 'NaN'::DOUBLE)`;

/** It sorts after every record, and shows that the stream did not break off. */
const LAST_ROW = "SELECT 'Infinity'::DOUBLE AS code, code AS session";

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
  { where, key = "NULL", visited }: WalkOptions,
  visitorFor: (cohort: Cohort) => Visit | undefined,
): Promise<void> {
  const { database, counted } = table;
  const shared = ['"check"', "decision", "imported_from", "scored"];
  const code = asNumber(key, ...shared, "settings_hash");
  const cohorts = await groupsWithSettings<Cohort & { code: number }>(
    table,
    `SELECT ${code} AS code, coalesce(any_value(${key})::VARCHAR, '') AS "group", count_if(${counted}) AS count,
            ${shared.map((name) => `any_value(${name}) AS ${name}`).join(", ")},
            any_value(settings_hash)::VARCHAR AS settings, min(position) AS position
     FROM records WHERE ${where} GROUP BY code`,
  );
  if (cohorts.length === 0) return;
  const cursor = new Cursor();
  const signalsOf = new Map(Array.from(SIGNALS_BY_CHECK, ([check, names]) => [check, signalsAt(cursor, names)]));
  const visitors = new Map(
    cohorts.map((cohort) => [cohort.code, { visit: visitorFor(cohort), signals: signalsOf.get(cohort.check) ?? {} }]),
  );
  let isWhole = false;
  await database.streamNumbers(
    `SELECT * EXCLUDE (seq) FROM (
       SELECT ${code} AS code, (${counted})::DOUBLE AS counted, if(session_id IS NULL, -1 - position, ${asNumber("session_id")}) AS session,
              ${orNaN(TIME_MS)} AS time, position, if(fingerprint IS NULL, 'NaN'::DOUBLE, ${asNumber("fingerprint")}) AS fingerprint,
              ${SIGNAL_SLOTS.map((slot) => `${orNaN(slot)} AS ${slot}`).join(", ")}, seq
       FROM records WHERE (${where}) AND (${visited?.(cohorts) ?? "true"})
       UNION ALL BY NAME ${LAST_ROW}
     ) ORDER BY session, time, seq NULLS LAST, position`,
    (columns) => {
      const codes = columns[COLUMN.cohort] as Float64Array;
      cursor.columns = columns;
      for (cursor.row = 0; cursor.row < codes.length; cursor.row++) {
        const visitor = visitors.get(codes[cursor.row] as number);
        visitor?.visit?.(cursor, visitor.signals);
      }
      isWhole = codes.at(-1) === Infinity;
    },
  );
  await database.requireWhole(isWhole);
}
