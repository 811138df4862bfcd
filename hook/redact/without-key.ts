import { isObject } from "../json.ts";

/** Shorter keys are stand-ins such as "none", and taking those out of a command would change its meaning. */
const SHORTEST_REAL_KEY = 12;

/** The Jev key has no documented shape, so masking cannot find it. This takes it out of plain data by its value. */
export function withoutKey<T>(value: T, key: string | undefined): T {
  if (!key || key.length < SHORTEST_REAL_KEY) return value;
  const clean = (part: unknown): unknown => {
    if (typeof part === "string") return part.replaceAll(key, "[REDACTED:jev-key]");
    if (Array.isArray(part)) return part.map(clean);
    if (!isObject(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([name, member]) => [clean(name), clean(member)]));
  };
  return clean(value) as T;
}
