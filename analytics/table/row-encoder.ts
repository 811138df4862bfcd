import { isObject } from "../../hook/json.ts";
import { FIELD_LIST, FIELDS, type FieldName } from "../../hook/log/fields.ts";
import { wrongType } from "../load/damage.ts";
import { parseLogTime } from "../time/parse-log-time.ts";
import { cleanName, type Members, SIGNAL_SLOTS, SIGNALS_BY_CHECK, SQL_TYPES } from "./columns.ts";
import { type EncodedRows, GROUP_ROWS, KIND_FIELDS, NUMBER_COLUMNS, TEXT_COLUMNS } from "./encoding.ts";
import { TextPacker } from "./text-packer.ts";
import { Trail } from "./trail.ts";

type Values = Record<string, unknown>;

const startOf = (column: string): number => NUMBER_COLUMNS.indexOf(column) * GROUP_ROWS;

const READ_FIELDS = new Map(
  FIELD_LIST.map(([name, { type }]) => [
    name as string,
    // The place's names are checked as any text is.
    { type: type === "name" && !KIND_FIELDS.includes(name) ? "text" : type, start: startOf(name) },
  ]),
);

const SIGNAL_STARTS = new Map(
  Array.from(SIGNALS_BY_CHECK, ([check, names]) => [
    check,
    new Map(names.map((name, slot) => [name, startOf(SIGNAL_SLOTS[slot] as string)])),
  ]),
);

const TEXTS = TEXT_COLUMNS.map((name, column) => ({ name, column, type: FIELDS[name].type }));
const KEYS = TEXTS.filter(({ name, type }) => type === "key" && name !== "id");
const DETAILS = TEXTS.filter(({ type }) => type !== "key");
const [ID, OTHER_SIGNALS] = [TEXT_COLUMNS.indexOf("id"), TEXT_COLUMNS.indexOf("other_signals")];

/** The text that every record keeps: all of it, none, or these fields. */
export type KeptText = boolean | readonly FieldName[];

const EXPECTED = { VARCHAR: "text", DOUBLE: "a number", BOOLEAN: "true or false" };
const TYPE_OF = { VARCHAR: "string", DOUBLE: "number", BOOLEAN: "boolean" };

/** Checks the types of a record's known fields and lays it out in columns, in one pass. A null is an absent field. */
export class RowEncoder {
  private readonly trails = { kind: new Trail(), place: new Trail() };
  private readonly counts = { kind: 0, place: 0 };
  private readonly kindCodes = new Int32Array(GROUP_ROWS);
  private readonly placeCodes = new Int32Array(GROUP_ROWS);
  private readonly numbers = new Float64Array(GROUP_ROWS * NUMBER_COLUMNS.length).fill(Number.NaN);
  private readonly placesWithText = new Set<number>();
  private readonly texts = TEXT_COLUMNS.map(() => new TextPacker());
  private details = DETAILS;
  private rows = 0;
  private encoded = noRows();
  private otherSignals: [string, number][] | undefined;

  /** Holds for the records that are added from now on. */
  keep(text: KeptText): void {
    this.details = DETAILS.filter(({ name }) => (typeof text === "boolean" ? text : text.includes(name)));
  }

  /** `source` stands in for a missing `origin`. Throws `Damage`, and adds nothing, if a field has the wrong type. */
  add(record: Values, id: string, source: string): void {
    try {
      this.kindCodes[this.rows] = this.readFields(record);
    } catch (damage) {
      for (const column of NUMBER_COLUMNS) this.numbers[startOf(column) + this.rows] = Number.NaN;
      throw damage;
    }
    this.placeCodes[this.rows] = this.placeOf(record, source);
    this.setText(ID, id);
    for (const { name, column } of KEYS) this.setText(column, record[name] || undefined);
    // The report quotes an agent's reason and the status the last error, so those records always keep their text.
    const keepsAll = record.affirmation !== undefined || record.error !== undefined || this.isFirstWithText(record);
    for (const { name, column } of keepsAll ? DETAILS : this.details) {
      if (column !== OTHER_SIGNALS) this.setText(column, record[name]);
      else if (this.otherSignals) this.setText(column, JSON.stringify(Object.fromEntries(this.otherSignals)));
    }
    if (++this.rows === GROUP_ROWS) this.closeGroup();
  }

  /** Hands over the rows since the last call. */
  take(): EncodedRows {
    if (this.rows > 0) this.closeGroup();
    const { encoded } = this;
    this.encoded = noRows();
    return encoded;
  }

  /** One judged call of each place keeps its text too, which tells the report that there is something to review. */
  private isFirstWithText({ subject, signals, check }: Values): boolean {
    const place = this.placeCodes[this.rows] as number;
    if (!subject || !signals || check !== "gate" || this.placesWithText.has(place)) return false;
    this.placesWithText.add(place);
    return true;
  }

  /** Writes the record's numbers, and gives the code of its kind. */
  private readFields(record: Values): number {
    let trail = this.trails.kind;
    let scored = false;
    this.otherSignals = undefined;
    for (const name in record) {
      const field = READ_FIELDS.get(name);
      const value = record[name];
      if (field === undefined || value === undefined || value === null) continue;
      switch (field.type) {
        case "key":
        case "text":
          if (typeof value !== "string") throw wrongType(name, "text");
          break;
        case "name":
          if (typeof value !== "string") throw wrongType(name, "text");
          trail = trail.to(field).to(value);
          break;
        case "count":
        case "number":
          if (!Number.isFinite(value)) throw wrongType(name, "a number");
          this.numbers[field.start + this.rows] = value as number;
          break;
        case "time":
          this.numbers[field.start + this.rows] = timeOf(name, value);
          break;
        case "signals":
          scored = this.readSignals(value, SIGNAL_STARTS.get(record.check));
          break;
        case "policy":
        case "thresholds":
          trail = followMembers(trail.to(field), name, value, SQL_TYPES[field.type]);
          break;
        case "flag":
          if (typeof value !== "boolean") throw wrongType(name, "true or false");
          trail = trail.to(field).to(value);
          break;
        case "names":
          trail = textList(name, value).reduce((before, item) => before.to(item), trail.to(field));
      }
    }
    trail = trail.to(scored).to(!record.id);
    if (trail.code < 0) this.name(trail, "kind", { ...kindOf(record), scored, has_digest_id: !record.id });
    return trail.code;
  }

  private readSignals(signals: unknown, starts: Map<string, number> | undefined): boolean {
    if (!isObject(signals)) throw wrongType("signals", "an object");
    let scored = false;
    for (const name in signals) {
      const value = signals[name];
      if (value === null) continue;
      const start = starts?.get(name);
      if (!Number.isFinite(value)) {
        throw start ? wrongType(`signals.${name}`, "a number") : wrongType("signals", "all numbers");
      }
      if (start === undefined) {
        this.otherSignals ??= [];
        // DuckDB refuses the escape that JSON gives a lone surrogate.
        this.otherSignals.push([name.toWellFormed(), value as number]);
      } else {
        this.numbers[start + this.rows] = value as number;
        scored = true;
      }
    }
    return scored;
  }

  private placeOf(record: Values, source: string): number {
    const { session_id, origin, project } = record as Partial<Record<string, string>>;
    const trail = this.trails.place
      .to(origin || source)
      .to(project ?? null)
      .to(session_id || null);
    if (trail.code < 0) {
      const names = { origin: cleanName(origin || source), project: project && cleanName(project) };
      this.name(trail, "place", { session_id: session_id?.toWellFormed() || undefined, ...names });
    }
    return trail.code;
  }

  private name(trail: Trail, column: "kind" | "place", values: Values): void {
    trail.code = this.counts[column]++;
    this.encoded.newValues[column].push(JSON.stringify(values));
  }

  private setText(column: number, text: unknown): void {
    if (typeof text === "string") (this.texts[column] as TextPacker).add(this.rows, text);
  }

  private closeGroup(): void {
    const { rows, texts } = this;
    const numbers = NUMBER_COLUMNS.map(startOf).map((start) => {
      const column = this.numbers.slice(start, start + rows);
      this.numbers.fill(Number.NaN, start, start + rows);
      return column;
    });
    const codes = [this.kindCodes.slice(0, rows), this.placeCodes.slice(0, rows)];
    this.encoded.groups.push({ rows, codes, numbers, texts: texts.map((column) => column.take()) });
    this.rows = 0;
  }
}

const noRows = (): EncodedRows => ({ groups: [], newValues: { kind: [], place: [] } });

function timeOf(field: string, value: unknown): number {
  const time = typeof value === "string" ? parseLogTime(value) : value instanceof Date ? value.getTime() : undefined;
  if (time === undefined) throw wrongType(field, "a time with the year first, such as 2026-11-02T08:00:00Z");
  return time;
}

function textList(field: string, value: unknown): string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
  throw wrongType(field, "a list of text");
}

function followMembers(from: Trail, field: string, object: unknown, members: Members): Trail {
  if (!isObject(object)) throw wrongType(field, "an object");
  let trail = from;
  for (const name in object) {
    const type = members[name];
    const value = object[name];
    if (typeof type !== "string" || value === null) continue;
    if (typeof value !== TYPE_OF[type]) throw wrongType(`${field}.${name}`, EXPECTED[type]);
    trail = trail.to(name).to(value);
  }
  return trail;
}

/** The shared values of a record whose types are sound, in one key order, so that equal kinds give equal JSON. */
function kindOf(record: Values): Values {
  return Object.fromEntries(
    KIND_FIELDS.map((name) => {
      const [type, value] = [SQL_TYPES[FIELDS[name].type], record[name]];
      return [name, typeof type === "object" ? knownMembers(value, type) : value === false ? undefined : clean(value)];
    }),
  );
}

function knownMembers(object: unknown, members: Members): Values | undefined {
  const values = Object.keys(members).map((name) => [name, clean((object as Values | undefined)?.[name])]);
  return values.some(([, value]) => value !== undefined) ? Object.fromEntries(values) : undefined;
}

function clean(value: unknown): unknown {
  return typeof value === "string" ? cleanName(value) : Array.isArray(value) ? value.map(clean) : (value ?? undefined);
}
