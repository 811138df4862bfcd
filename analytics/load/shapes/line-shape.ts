import { DETAIL_TEXTS } from "../../table/fields.ts";
import { FIELDS, KEYS, keepsDetails, Role, SIGNAL_STARTS } from "../field-roles.ts";
import type { Line } from "../formats/log-format.ts";
import { MAX_SLOTS, NUMBER_SLOT, TEXT_SLOT } from "./shape-tree.ts";

const READ_TEXTS = ["ts", ...KEYS] as const;

/** Lines that differ only in the values of their slots, and where each of those goes. */
export interface LineShape {
  pattern: string;
  /** -1 for a field that such lines do not have. */
  slotOf: Record<(typeof READ_TEXTS)[number], number>;
  numbers: { slot: number; start: number }[];
  /** The JSON of the details is `before` each slot in turn, then `after`. Absent when they are not kept. */
  details?: { slots: { before: string; slot: number }[]; after: string };
  kind: number;
}

/** The shape of a sound record of our own format as the hook writes it, if a shape can carry all that it holds. */
export function shapeOf(record: Line, kind: number, withText: boolean): LineShape | undefined {
  const slots = new Map<string, number>();
  const numbers: LineShape["numbers"] = [];
  let count = 0;
  let losesSignal = false;

  const numberSlot = (value: unknown, start: number | undefined): string => {
    if (typeof value !== "number") return JSON.stringify(value);
    if (start !== undefined) numbers.push({ slot: count, start });
    count++;
    return NUMBER_SLOT;
  };
  const signalPattern = (name: string, value: unknown): string => {
    const start = SIGNAL_STARTS.get(record.check)?.get(name);
    losesSignal ||= withText && start === undefined;
    return numberSlot(value, start);
  };
  const fieldPattern = (name: string, value: unknown): string => {
    const field = FIELDS.get(name);
    if (typeof value === "string" && field?.role !== Role.ProfileText) {
      slots.set(name, count++);
      return `"${TEXT_SLOT}"`;
    }
    if (field?.role === Role.Signals && value) return objectPattern(value, signalPattern);
    return name === "v" ? JSON.stringify(value) : numberSlot(value, field?.start);
  };

  const pattern = objectPattern(record, fieldPattern);
  if (count > MAX_SLOTS || losesSignal || !slots.has("id")) return undefined;
  const slotOf = Object.fromEntries(READ_TEXTS.map((name) => [name, slots.get(name) ?? -1])) as LineShape["slotOf"];
  const details = keepsDetails(record, withText) ? detailsPattern(slots, record.reasons) : undefined;
  return { pattern, slotOf, numbers, details, kind };
}

function objectPattern(object: object, valuePattern: (name: string, value: unknown) => string): string {
  const members = Object.entries(object).map(([name, value]) => `${JSON.stringify(name)}:${valuePattern(name, value)}`);
  return `{${members.join(",")}}`;
}

function detailsPattern(slots: Map<string, number>, reasons: unknown): LineShape["details"] {
  const names = DETAIL_TEXTS.filter((name) => slots.has(name));
  const members = names.map((name) => `"${name}":"${TEXT_SLOT}"`);
  if (reasons) members.push(`"reasons":${JSON.stringify(reasons)}`);
  const parts = `{${members.join(",")}}`.split(TEXT_SLOT);
  return {
    slots: names.map((name, place) => ({ before: parts[place] as string, slot: slots.get(name) as number })),
    after: parts.at(-1) as string,
  };
}
