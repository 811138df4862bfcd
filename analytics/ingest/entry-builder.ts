import { Dictionary } from "../store/dictionary.ts";
import type { EntryGroup } from "../store/entry-writer.ts";
import { ENTRY_CODES, ENTRY_NUMBERS, GROUP_ROWS, NO_SESSION } from "../store/fields.ts";
import { codeStart } from "./field-roles.ts";

const PROFILE_START = codeStart("profile");
const SESSION_START = codeStart("session");

/** The texts of a record that have columns of their own. */
export type Keys = Partial<Record<"id" | "session_id" | "fingerprint" | "trip_id", string>>;

/** Collects entries row by row: set a row's numbers, then finish or discard it. */
export class EntryBuilder {
  private sessions = new Dictionary();
  private full: EntryGroup[] = [];
  private group = newGroup();

  /** `start` is that of the number's column. */
  setNumber(start: number, value: number): void {
    this.group.numbers[start + this.group.rows] = value;
  }

  discardRow(): void {
    for (let column = 0; column < ENTRY_NUMBERS.length; column++) this.setNumber(column * GROUP_ROWS, Number.NaN);
  }

  finishRow(
    profile: number,
    id: string,
    { session_id, fingerprint, trip_id }: Keys,
    details: string | undefined,
  ): void {
    const { codes, texts, rows } = this.group;
    codes[PROFILE_START + rows] = profile;
    codes[SESSION_START + rows] = session_id ? this.sessions.code(session_id) : NO_SESSION;
    texts.id.push(id);
    texts.fingerprint.push(fingerprint || undefined);
    texts.trip_id.push(trip_id || undefined);
    texts.details.push(details);
    if (++this.group.rows === GROUP_ROWS) this.closeGroup();
  }

  /** Hands over the rows since the last call. Their session codes index `sessions`. */
  take(): { groups: EntryGroup[]; sessions: string[] } {
    if (this.group.rows > 0) this.closeGroup();
    const taken = { groups: this.full, sessions: this.sessions.values };
    this.full = [];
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
