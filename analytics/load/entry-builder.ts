import { Dictionary } from "../table/dictionary.ts";
import type { EntryGroup } from "../table/entry-writer.ts";
import { ENTRY_CODES, ENTRY_NUMBERS, GROUP_ROWS, NO_SESSION } from "../table/fields.ts";
import { Trail } from "../table/trail.ts";
import { codeStart, type KEYS } from "./field-roles.ts";

const PROFILE_START = codeStart("profile");
const ORIGIN_START = codeStart("origin");
const SESSION_START = codeStart("session");

type Keys = Partial<Record<(typeof KEYS)[number], string>>;

/** The codes in `groups` are not yet the store's: a profile is a parser's kind, and the others index these lists. */
export interface BuiltEntries {
  groups: EntryGroup[];
  sessions: string[];
  places: Pick<Keys, "origin" | "project">[];
}

/** Collects entries row by row: set a row's numbers, then finish or discard it. */
export class EntryBuilder {
  private sessions = new Dictionary();
  private places: BuiltEntries["places"] = [];
  private placeCodes = new Trail();
  private full: EntryGroup[] = [];
  private group = newGroup();

  /** `start` is that of the number's column. */
  setNumber(start: number, value: number): void {
    this.group.numbers[start + this.group.rows] = value;
  }

  discardRow(): void {
    for (let column = 0; column < ENTRY_NUMBERS.length; column++) this.setNumber(column * GROUP_ROWS, Number.NaN);
  }

  finishRow(kind: number, id: string, keys: Keys, details: string | undefined): void {
    const { session_id, fingerprint, trip_id, origin, project } = keys;
    const place = this.placeCodes.to(origin ?? null).to(project ?? null);
    if (place.code < 0) place.code = this.places.push({ origin, project }) - 1;
    const { codes, texts, rows } = this.group;
    codes[PROFILE_START + rows] = kind;
    codes[ORIGIN_START + rows] = place.code;
    codes[SESSION_START + rows] = session_id ? this.sessions.code(session_id) : NO_SESSION;
    texts.id.push(id);
    texts.fingerprint.push(fingerprint || undefined);
    texts.trip_id.push(trip_id || undefined);
    texts.details.push(details);
    if (++this.group.rows === GROUP_ROWS) this.closeGroup();
  }

  /** Hands over the rows since the last call. */
  take(): BuiltEntries {
    if (this.group.rows > 0) this.closeGroup();
    const taken = { groups: this.full, sessions: this.sessions.values, places: this.places };
    this.full = [];
    this.places = [];
    this.placeCodes = new Trail();
    this.sessions = new Dictionary();
    return taken;
  }

  private closeGroup(): void {
    this.full.push(this.group);
    this.group = newGroup();
  }
}

function newGroup(): EntryGroup {
  return {
    rows: 0,
    codes: new Int32Array(GROUP_ROWS * ENTRY_CODES.length),
    numbers: new Float64Array(GROUP_ROWS * ENTRY_NUMBERS.length).fill(Number.NaN),
    texts: { id: [], fingerprint: [], trip_id: [], details: [] },
  };
}
