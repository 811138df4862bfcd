import { isObject } from "../../hook/json.ts";
import { BAR_NAMES } from "../../hook/policy/bars.ts";
import { Dictionary } from "../store/dictionary.ts";
import type { EntryGroup } from "../store/entry-writer.ts";
import * as fields from "../store/fields.ts";
import { type Traits, traitsOf } from "../store/profile.ts";
import { parseLogTime } from "../time/parse-log-time.ts";
import { wrongType } from "./damage.ts";
import type { Line } from "./formats/log-format.ts";
import { Trail } from "./trail.ts";

const { GROUP_ROWS, ENTRY_CODES, ENTRY_NUMBERS } = fields;

enum Role {
  ProfileText,
  ProfileFlag,
  Text,
  Number,
  Time,
  Signals,
  Policy,
  Thresholds,
  Firm,
  Reasons,
}

const columnStart = (name: string): number => ENTRY_NUMBERS.indexOf(name) * GROUP_ROWS;
const withRole = (role: Role, names: readonly string[]): [string, { role: Role; start: number }][] =>
  names.map((name) => [name, { role, start: columnStart(name) }]);

const FIELDS = new Map([
  ...withRole(Role.ProfileText, fields.PROFILE_TEXTS),
  ...withRole(Role.ProfileFlag, fields.PROFILE_FLAGS),
  ...withRole(Role.Text, ["id", "session_id", "fingerprint", "trip_id", ...fields.DETAIL_TEXTS]),
  ...withRole(Role.Number, fields.NUMBERS),
  ...withRole(Role.Time, ["ts"]),
  ...withRole(Role.Signals, ["signals"]),
  ...withRole(Role.Policy, ["policy"]),
  ...withRole(Role.Thresholds, ["thresholds"]),
  ...withRole(Role.Firm, ["firm"]),
  ...withRole(Role.Reasons, ["reasons"]),
]);
const POLICY_TYPES = new Map<string, string>(Object.entries(fields.POLICY_INPUTS));
const THRESHOLD_TYPES = new Map<string, string>(BAR_NAMES.map((name) => [name, "number"]));
const SIGNAL_STARTS = new Map<unknown, Map<string, number>>(
  [...fields.SIGNALS_BY_CHECK].map(([check, names]) => [
    check,
    new Map(names.map((name, slot) => [name, columnStart(fields.SIGNAL_COLUMNS[slot] as string)])),
  ]),
);
const EXPECTED: Record<string, string> = { string: "text", number: "a number", boolean: "true or false" };

export const codeStart = (name: (typeof ENTRY_CODES)[number]): number => ENTRY_CODES.indexOf(name) * GROUP_ROWS;
const PROFILE_START = codeStart("profile");
const SESSION_START = codeStart("session");

/** Records as columns. Their profile codes are the encoder's own, and their session codes index `sessions`. */
export interface EncodedRecords {
  groups: EntryGroup[];
  sessions: string[];
  /** The profiles that this encoder has not sent before, in the order of their codes. */
  newProfiles: Traits[];
}

/** Checks the types of a record's known fields and lays it out in columns. A null is an absent field. */
export class RecordEncoder {
  private readonly profiles = new Trail();
  private profileCount = 0;
  private newProfiles: Traits[] = [];
  private sessions = new Dictionary();
  private groups: EntryGroup[] = [];
  private otherSignals: [string, number][] | undefined;

  constructor(private readonly withText: boolean) {}

  add(record: Line, fallbackId: string | undefined, fileSource: string): void {
    const group = this.openGroup();
    const row = group.rows;
    try {
      group.codes[PROFILE_START + row] = this.readFields(record, fileSource, group.numbers, row);
    } catch (damage) {
      for (let cell = row; cell < group.numbers.length; cell += GROUP_ROWS) group.numbers[cell] = Number.NaN;
      throw damage;
    }
    const { id, session_id, fingerprint, trip_id } = record as Record<string, string | undefined>;
    group.codes[SESSION_START + row] = session_id ? this.sessions.code(session_id) : fields.NO_SESSION;
    group.texts.id.push(id || fallbackId);
    group.texts.fingerprint.push(fingerprint || undefined);
    group.texts.trip_id.push(trip_id || undefined);
    group.texts.details.push(this.withText || record.affirmation || record.error ? this.detailsOf(record) : undefined);
    group.rows++;
  }

  /** Hands over what was added since the last call. */
  take(): EncodedRecords {
    const taken = { groups: this.groups, sessions: this.sessions.values, newProfiles: this.newProfiles };
    this.groups = [];
    this.sessions = new Dictionary();
    this.newProfiles = [];
    return taken;
  }

  private openGroup(): EntryGroup {
    const last = this.groups[this.groups.length - 1];
    if (last && last.rows < GROUP_ROWS) return last;
    const group = {
      rows: 0,
      codes: new Int32Array(GROUP_ROWS * ENTRY_CODES.length),
      numbers: new Float64Array(GROUP_ROWS * ENTRY_NUMBERS.length).fill(Number.NaN),
      texts: { id: [], fingerprint: [], trip_id: [], details: [] },
    };
    this.groups.push(group);
    return group;
  }

  /** Writes the record's numbers, and gives the code of its profile. */
  private readFields(record: Line, fileSource: string, numbers: Float64Array, row: number): number {
    let trail = this.profiles.to(fileSource);
    let scored = false;
    this.otherSignals = undefined;
    for (const name in record) {
      const field = FIELDS.get(name);
      const value = record[name];
      if (field === undefined || value === undefined || value === null) continue;
      switch (field.role) {
        case Role.ProfileText:
          if (typeof value !== "string") throw wrongType(name, "text");
          trail = trail.to(field).to(value);
          break;
        case Role.ProfileFlag:
          if (typeof value !== "boolean") throw wrongType(name, "true or false");
          trail = trail.to(field).to(value);
          break;
        case Role.Text:
          if (typeof value !== "string") throw wrongType(name, "text");
          break;
        case Role.Number:
          if (!Number.isFinite(value)) throw wrongType(name, "a number");
          numbers[field.start + row] = value as number;
          break;
        case Role.Time: {
          const time = typeof value === "string" ? parseLogTime(value) : undefined;
          if (time === undefined) throw wrongType(name, "a time with the year first, such as 2026-11-02T08:00:00Z");
          numbers[field.start + row] = time;
          break;
        }
        case Role.Signals:
          scored = this.readSignals(value, SIGNAL_STARTS.get(record.check), numbers, row);
          break;
        case Role.Policy:
          trail = followSettings(trail.to(field), name, value, POLICY_TYPES);
          break;
        case Role.Thresholds:
          trail = followSettings(trail.to(field), name, value, THRESHOLD_TYPES);
          break;
        case Role.Firm:
          trail = textList(name, value).reduce((before, reason) => before.to(reason), trail.to(field));
          break;
        case Role.Reasons:
          textList(name, value);
      }
    }
    trail = trail.to(scored);
    if (trail.code < 0) {
      trail.code = this.profileCount++;
      this.newProfiles.push(traitsOf(record, fileSource, scored));
    }
    return trail.code;
  }

  private readSignals(
    signals: unknown,
    starts: Map<string, number> | undefined,
    numbers: Float64Array,
    row: number,
  ): boolean {
    if (!isObject(signals)) throw wrongType("signals", "an object");
    let scored = false;
    for (const name in signals) {
      const value = signals[name];
      if (value === null) continue;
      const start = starts?.get(name);
      if (!Number.isFinite(value))
        throw wrongType(start ? `signals.${name}` : "signals", start ? "a number" : "all numbers");
      if (start !== undefined) {
        numbers[start + row] = value as number;
        scored = true;
      } else if (this.withText) {
        this.otherSignals ??= [];
        this.otherSignals.push([name.toWellFormed(), value as number]);
      }
    }
    return scored;
  }

  /** DuckDB refuses the escape that JSON gives a lone surrogate. */
  private detailsOf(record: Line): string | undefined {
    const details: Line = {};
    for (const name of fields.DETAIL_TEXTS) {
      const text = record[name];
      if (typeof text === "string") details[name] = text.toWellFormed();
    }
    if (record.reasons) details.reasons = (record.reasons as string[]).map((reason) => reason.toWellFormed());
    if (this.otherSignals) details.other_signals = Object.fromEntries(this.otherSignals);
    return JSON.stringify(details);
  }
}

function followSettings(from: Trail, field: string, settings: unknown, types: Map<string, string>): Trail {
  if (!isObject(settings)) throw wrongType(field, "an object");
  let trail = from;
  for (const name in settings) {
    const type = types.get(name);
    const value = settings[name];
    if (type === undefined || value === null) continue;
    if (typeof value !== type) throw wrongType(`${field}.${name}`, EXPECTED[type] as string);
    trail = trail.to(name).to(value);
  }
  return trail;
}

function textList(field: string, value: unknown): string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
  throw wrongType(field, "a list of text");
}
