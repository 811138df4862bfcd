import type { Zone } from "../time/zone.ts";
import { Database } from "./database.ts";
import { Dictionary } from "./dictionary.ts";
import { ENTRY_CODES, ENTRY_NUMBERS, ENTRY_TEXTS } from "./fields.ts";
import type { Profile, Traits } from "./profile.ts";

/**
 * Loaded logs. Each record is a row of the `entries` table, and
 * points to its profile and its session by number. `createDecisionsView` joins them into the documented table.
 */
export class LogStore {
  readonly profiles: Profile[] = [];
  readonly sessions = new Dictionary();
  readonly origins = new Dictionary();
  /** SQL that is true for the entries that the filters let through. */
  counted = "true";
  /** The number of entries, filtered ones included. */
  size = 0;
  private readonly profileKeys = new Dictionary();

  /** Settles once `database` can be used. DuckDB starts on a thread of its own while the first lines are parsed. */
  readonly ready: Promise<void>;
  database!: Database;

  constructor(
    readonly zone: Zone,
    /** Without it, only the records that carry an agent's reason or an error keep their text. */
    readonly withText: boolean,
  ) {
    const columns = [
      ...ENTRY_CODES.map((name) => `${name} INTEGER`),
      ...ENTRY_NUMBERS.map((name) => `${name} DOUBLE`),
      ...ENTRY_TEXTS.map((name) => `${name} VARCHAR`),
    ];
    this.ready = Database.open().then((database) => {
      this.database = database;
      return database.run(`CREATE TABLE entries (${columns.join(", ")})`);
    });
    // Whoever waits for it hears of a failure.
    this.ready.catch(() => {});
  }

  profileOf(traits: Traits): Profile {
    const code = this.profileKeys.code(JSON.stringify(traits));
    this.profiles[code] ??= { ...traits, code, originCode: this.origins.code(traits.origin) };
    return this.profiles[code];
  }

  /** SQL that is true for the entries whose profile passes `test`. */
  profileIs(test: (profile: Profile) => boolean): string {
    return `get_bit('${this.profiles.map((profile) => (test(profile) ? 1 : 0)).join("")}0'::BIT, profile) = 1`;
  }

  close(): void {
    this.database.close();
  }
}
