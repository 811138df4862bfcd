/** A copy of plain data with each string changed. `name` is that of the nearest member that holds the string. */
export function mapTexts<T>(value: T, change: (text: string, name: string) => string): T {
  return mapTextsBeside(value, undefined, (text, _, name) => change(text, name));
}

/** Like `mapTexts`, but the members' names change too. */
export function mapTextsAndNames<T>(
  value: T,
  change: (text: string, name: string) => string,
  rename = (name: string): string => change(name, ""),
): T {
  const mapped = (part: unknown, name: string): unknown => {
    if (typeof part === "string") return change(part, name);
    if (!hasMembers(part)) return part;
    if (Array.isArray(part)) return part.map((item) => mapped(item, name));
    return Object.fromEntries(Object.entries(part).map(([key, member]) => [rename(key), mapped(member, key)]));
  };
  return mapped(value, "") as T;
}

/** Like `mapTexts`, but `change` also gets what `other` has in the same place. */
export function mapTextsBeside<T>(
  value: T,
  other: unknown,
  change: (text: string, beside: unknown, name: string) => string,
  name = "",
): T {
  if (typeof value === "string") return change(value, other, name) as T;
  if (!hasMembers(value)) return value;
  const beside = hasMembers(other) ? other : {};
  if (Array.isArray(value)) return value.map((item, index) => mapTextsBeside(item, beside[index], change, name)) as T;
  const members = Object.entries(value).map(([key, member]) => [key, mapTextsBeside(member, beside[key], change, key)]);
  return Object.fromEntries(members) as T;
}

export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return hasMembers(value) ? Object.values(value).flatMap(textsIn) : [];
}

export function hasMembers(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
