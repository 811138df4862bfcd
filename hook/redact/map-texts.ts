import { isObject } from "../json.ts";

/** A copy of plain data with each string changed, the names of members too. `name` is that of the string's member. */
export function mapTexts<T>(value: T, change: (text: string, name: string) => string, name = ""): T {
  if (typeof value === "string") return change(value, name) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, name)) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [change(key, ""), mapTexts(member, change, key)]),
  ) as T;
}
