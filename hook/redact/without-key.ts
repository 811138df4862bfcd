import { mapTextsAndNames } from "./map-texts.ts";

/** Shorter keys are stand-ins such as "none", and taking those out of a command would change its meaning. */
const SHORTEST_REAL_KEY = 12;

/** The Jev key has no documented shape, so masking cannot find it. This takes it out of plain data by its value. */
export function withoutKey<T>(value: T, key: string | undefined): T {
  if (!key || key.length < SHORTEST_REAL_KEY) return value;
  return mapTextsAndNames(value, (text) => text.replaceAll(key, "[REDACTED:jev-key]"));
}
