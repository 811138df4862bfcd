import type { Signals } from "../../hook/checks/signals.ts";
import { NO_SESSION, SIGNAL_COLUMNS, SIGNALS_BY_CHECK } from "./fields.ts";
import type { Profile } from "./profile.ts";
import type { LogStore } from "./table.ts";

/** Sessions are sorted this many records at a time, which keeps the sort in memory on any size of log. */
const SLICE_ROWS = 100_000;

// The policies only ask whether two fingerprints or trip ids are equal, so 53 bits of a hash stand in for the text.
const asNumber = (text: string): string => `if(${text} IS NULL, 'NaN'::DOUBLE, (hash(${text}) >> 11)::DOUBLE)`;

const COLUMN = { session: 0, profile: 1, counted: 2, position: 3, ts: 4, fingerprint: 5, tripId: 6, signals: 7 };

/** Follows the records of each session in order. Filtered ones come too, because session state needs them. */
export interface Visitor {
  wants(profile: Profile): boolean;
  visit(entry: Entry): void;
  endSession?(): void;
}

/** A cursor on the current record: keep its values, never the entry. An absent number is NaN. */
export class Entry {
  profile!: Profile;
  /** The code of the tally that the record counts toward. */
  tallyCode = 0;
  columns: Float64Array[] = [];
  row = 0;
  private readonly signalsByCheck = new Map([...SIGNALS_BY_CHECK].map(([check, names]) => [check, this.named(names)]));

  get counted(): boolean {
    return this.cell(COLUMN.counted) === 1;
  }
  get position(): number {
    return this.cell(COLUMN.position);
  }
  get ts(): number {
    return this.cell(COLUMN.ts);
  }
  get fingerprint(): number {
    return this.cell(COLUMN.fingerprint);
  }
  get tripId(): number {
    return this.cell(COLUMN.tripId);
  }
  /** The signals of the record's own check. They follow the cursor. */
  get signals(): Signals {
    return this.signalsByCheck.get(this.profile.check ?? "") ?? {};
  }

  /** A signal by its place in its check's list. */
  signal(slot: number): number {
    return this.cell(COLUMN.signals + slot);
  }

  private cell(column: number): number {
    return (this.columns[column] as Float64Array)[this.row] as number;
  }

  private named(names: readonly string[]): Signals {
    const getters = names.map((name, slot) => [name, { get: () => this.signal(slot), enumerable: true }]);
    return Object.create(Object.prototype, Object.fromEntries(getters));
  }
}

/**
 * One pass over the sessions for all visitors. A record with no session is a session of its own. `byKind` goes with
 * tallies that were merged by kind.
 */
export async function walkTimeline(store: LogStore, visitors: readonly Visitor[], byKind = false): Promise<void> {
  const { profiles } = store;
  const audience = profiles.map((profile) => visitors.filter((visitor) => visitor.wants(profile)));
  const entry = new Entry();
  let session = NO_SESSION;
  const endSession = (): void => {
    for (const visitor of visitors) visitor.endSession?.();
  };
  const visitGroup = (columns: Float64Array[]): void => {
    const sessions = columns[COLUMN.session] as Float64Array;
    const codes = columns[COLUMN.profile] as Float64Array;
    entry.columns = columns;
    for (let row = 0; row < sessions.length; row++) {
      if (sessions[row] !== session || session === NO_SESSION) endSession();
      session = sessions[row] as number;
      const code = codes[row] as number;
      entry.row = row;
      entry.profile = profiles[code] as Profile;
      entry.tallyCode = byKind ? entry.profile.kindCode : code;
      for (const visitor of audience[code] as Visitor[]) visitor.visit(entry);
    }
  };

  const wanted = store.profileIs(({ code }) => (audience[code] as Visitor[]).length > 0);
  const queries = sessionSlices(store).map(
    (slice) => `
      SELECT session::DOUBLE, profile::DOUBLE, (${store.counted})::DOUBLE, position, ts,
             ${asNumber("fingerprint")}, ${asNumber("trip_id")}, ${SIGNAL_COLUMNS.join(", ")}
      FROM entries WHERE ${slice} AND ${wanted} ORDER BY session, ts, seq, position`,
  );
  // DuckDB sorts the next slice while this one is visited.
  let next = store.database.streamNumbers(queries.shift() as string);
  for (let more = true; more; ) {
    const groups = await next;
    const query = queries.shift();
    if (query) next = store.database.streamNumbers(query);
    more = query !== undefined;
    for await (const columns of groups) visitGroup(columns);
  }
  endSession();
}

function sessionSlices({ size, sessions }: LogStore): string[] {
  const count = sessions.values.length - NO_SESSION;
  const width = Math.ceil(count / Math.max(1, Math.ceil(size / SLICE_ROWS)));
  return Array.from({ length: Math.ceil(count / width) }, (_, slice) => {
    const first = NO_SESSION + slice * width;
    return `session BETWEEN ${first} AND ${first + width - 1}`;
  });
}
