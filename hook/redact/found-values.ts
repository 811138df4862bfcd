import { secretKindOf } from "./secret-names.ts";
import { maskOf } from "./token-shapes.ts";

const MASK = /\[REDACTED:[a-z-]+\]/;
/** Each costs a pass over the text. */
const MOST_VALUES = 64;
const LONGEST_VALUE = 200;

/** The kind of each value, for the masking under way. Masking is synchronous, so no other work can add to it. */
let collected: Map<string, string> | undefined;

/** Runs some masking, and tells which of the values that it hid could be recognised elsewhere. */
export function collectFound<T>(mask: (found: ReadonlyMap<string, string>) => T): {
  result: T;
  found: ReadonlyMap<string, string>;
} {
  const outer = collected;
  const found = new Map<string, string>();
  collected = found;
  try {
    return { result: mask(found), found };
  } finally {
    collected = outer;
  }
}

export function noteFound(value: string, kind: string): void {
  if (!collected || collected.size >= MOST_VALUES || collected.has(value)) return;
  if (isDistinctive(value, kind)) collected.set(value, kind);
}

/** The mask for a value that is known to be secret. One that a token's shape already earned is the more exact. */
export function maskFor(value: string, kind: string): string {
  noteFound(value, kind);
  return MASK.exec(value)?.[0] ?? maskOf(kind);
}

/** A password such as `postgres`, or code such as `user.token`, would take ordinary words with it. */
function isDistinctive(value: string, kind: string): boolean {
  if (value.length < 6 || value.length > LONGEST_VALUE || /\[(?:REDACTED|withheld|random)|\n|^[-/.~]/.test(value))
    return false;
  if (/\s/.test(value)) return kind === "password" && /^[\p{L}\d ]{16,}$/u.test(value);
  if (/\d/.test(value) && /\p{L}/u.test(value)) return kind === "password" || value.length >= 8;
  if (kind !== "password" && kind !== "secret") return false;
  if (/[.([{<=]/.test(value) || secretKindOf(value)) return false;
  return value.length >= (/^[a-z_-]+$/i.test(value) ? 12 : 8);
}

/** Masks the further places at which a text holds a value that has been found in it. */
export function maskRepeats(text: string, found: ReadonlyMap<string, string>): string {
  if (found.size === 0) return text;
  const longestFirst = [...found].sort(([a], [b]) => b.length - a.length);
  return longestFirst.reduce((masked, [value, kind]) => masked.replaceAll(value, maskOf(kind)), text);
}
