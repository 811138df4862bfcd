import { BAR_NAMES } from "../../hook/checks/thresholds.ts";
import { isObject } from "../../hook/json.ts";
import { DETAIL_TEXTS, POLICY_INPUTS } from "../table/fields.ts";
import { type Traits, traitsOf } from "../table/profile.ts";
import { Trail } from "../table/trail.ts";
import { parseLogTime } from "../time/parse-log-time.ts";
import { wrongType } from "./damage.ts";
import type { EntryBuilder } from "./entry-builder.ts";
import { FIELDS, keepsDetails, Role, SIGNAL_STARTS } from "./field-roles.ts";
import type { Line } from "./formats/log-format.ts";

const POLICY_TYPES = new Map<string, string>(Object.entries(POLICY_INPUTS));
const THRESHOLD_TYPES = new Map<string, string>(BAR_NAMES.map((name) => [name, "number"]));
const EXPECTED: Record<string, string> = { string: "text", number: "a number", boolean: "true or false" };

/** Checks the types of a record's known fields and lays it out in columns. A null is an absent field. */
export class RecordEncoder {
  private readonly kinds = new Trail();
  private kindCount = 0;
  private readonly newKinds: Traits[] = [];
  private otherSignals: [string, number][] | undefined;

  constructor(
    private readonly entries: EntryBuilder,
    private readonly withText: boolean,
  ) {}

  /** Gives the code of the record's kind: its profile, apart from its origin and project. */
  add(record: Line, id: string): number {
    try {
      const kind = this.readFields(record);
      this.entries.finishRow(
        kind,
        id,
        record,
        keepsDetails(record, this.withText) ? this.detailsOf(record) : undefined,
      );
      return kind;
    } catch (damage) {
      this.entries.discardRow();
      throw damage;
    }
  }

  /** The kinds since the last call, in the order of their codes. */
  takeNewKinds(): Traits[] {
    return this.newKinds.splice(0);
  }

  /** Writes the record's numbers, and gives the code of its kind. */
  private readFields(record: Line): number {
    let trail = this.kinds;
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
          this.entries.setNumber(field.start, value as number);
          break;
        case Role.Time: {
          const time =
            typeof value === "string" ? parseLogTime(value) : value instanceof Date ? value.getTime() : undefined;
          if (time === undefined) throw wrongType(name, "a time with the year first, such as 2026-11-02T08:00:00Z");
          this.entries.setNumber(field.start, time);
          break;
        }
        case Role.Signals:
          scored = this.readSignals(value, SIGNAL_STARTS.get(record.check));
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
      trail.code = this.kindCount++;
      this.newKinds.push(traitsOf(record, "", scored));
    }
    return trail.code;
  }

  private readSignals(signals: unknown, starts: Map<string, number> | undefined): boolean {
    if (!isObject(signals)) throw wrongType("signals", "an object");
    let scored = false;
    for (const name in signals) {
      const value = signals[name];
      if (value === null) continue;
      const start = starts?.get(name);
      if (!Number.isFinite(value))
        throw wrongType(start ? `signals.${name}` : "signals", start ? "a number" : "all numbers");
      if (start !== undefined) {
        this.entries.setNumber(start, value as number);
        scored = true;
      } else if (this.withText) {
        this.otherSignals ??= [];
        this.otherSignals.push([name.toWellFormed(), value as number]);
      }
    }
    return scored;
  }

  /** DuckDB refuses the escape that JSON gives a lone surrogate. */
  private detailsOf(record: Line): string {
    const details: Line = {};
    for (const name of DETAIL_TEXTS) {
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
