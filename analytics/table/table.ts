import type { Zone } from "../time/zone.ts";
import { Database } from "./database.ts";
import { Dictionary } from "./dictionary.ts";
import { ENTRY_CODES, ENTRY_NUMBERS, ENTRY_TEXTS } from "./fields.ts";
import type { Place, Profile, Traits } from "./profile.ts";

/**
 * Loaded logs. Each record is a row of the `entries` table, and
 * points to its profile and its session by number. `createDecisionsView` joins them into the documented table.
 */
export class LogStore {
  readonly profiles: Profile[] = [];
  readonly sessions = new Dictionary();
  readonly origins = new Dictionary();
  /** The positions of the lines in our own format that had no id. Their digests look like the hook's random ids. */
  readonly ownDigests: number[] = [];
  /** SQL that is true for the entries that the filters let through. */
  counted = "true";
  /** The number of entries, filtered ones included. */
  size = 0;
  private readonly kinds = new Map<string, Map<Place, Profile>>();
  private readonly places = new Map<string, Place>();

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
    return this.kindOf(traits)(this.placeOf(traits.origin, traits.project));
  }

  /** A team's profiles are a few hundred kinds of record, times its places. So each kind is looked up only once. */
  kindOf(traits: Traits): (place: Place) => Profile {
    const key = JSON.stringify({ ...traits, origin: "", project: "" });
    const byPlace = this.kinds.get(key) ?? new Map<Place, Profile>();
    this.kinds.set(key, byPlace);
    return (place) => {
      let profile = byPlace.get(place);
      if (!profile) {
        const code = this.profiles.length;
        const [first] = byPlace.values();
        // Unlike a spread, this gives all profiles one hidden class.
        profile = Object.assign({}, traits, place, { code, kindCode: first?.code ?? code });
        this.profiles.push(profile);
        byPlace.set(place, profile);
      }
      return profile;
    };
  }

  placeOf(origin: string, project: string | undefined): Place {
    const key = JSON.stringify([origin, project]);
    const place = this.places.get(key) ?? { origin, project, originCode: this.origins.code(origin) };
    this.places.set(key, place);
    return place;
  }

  /** SQL that is true for the entries whose profile passes `test`. */
  profileIs(test: (profile: Profile) => boolean): string {
    return `get_bit('${this.profiles.map((profile) => (test(profile) ? 1 : 0)).join("")}0'::BIT, profile) = 1`;
  }

  close(): void {
    this.database.close();
  }
}
