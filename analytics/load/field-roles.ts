import * as fields from "../table/fields.ts";

/** How a known field is checked and where it goes. */
export enum Role {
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

/** The texts that every command needs. */
export const KEYS = ["id", "session_id", "fingerprint", "trip_id", "origin", "project"] as const;

/** Where a column's run of values starts in a group's `numbers`. */
export const numberStart = (name: string): number => fields.ENTRY_NUMBERS.indexOf(name) * fields.GROUP_ROWS;

/** Where a column's run of values starts in a group's `codes`. */
export const codeStart = (name: (typeof fields.ENTRY_CODES)[number]): number =>
  fields.ENTRY_CODES.indexOf(name) * fields.GROUP_ROWS;

const withRole = (role: Role, names: readonly string[]): [string, { role: Role; start: number }][] =>
  names.map((name) => [name, { role, start: numberStart(name) }]);

export const FIELDS = new Map([
  ...withRole(Role.ProfileText, fields.PROFILE_TEXTS),
  ...withRole(Role.ProfileFlag, fields.PROFILE_FLAGS),
  // `origin` and `project` are part of the profile, but only once the store has joined a record's kind to its place.
  ...withRole(Role.Text, [...KEYS, ...fields.DETAIL_TEXTS]),
  ...withRole(Role.Number, fields.NUMBERS),
  ...withRole(Role.Time, ["ts"]),
  ...withRole(Role.Signals, ["signals"]),
  ...withRole(Role.Policy, ["policy"]),
  ...withRole(Role.Thresholds, ["thresholds"]),
  ...withRole(Role.Firm, ["firm"]),
  ...withRole(Role.Reasons, ["reasons"]),
]);

/** By check and signal. */
export const SIGNAL_STARTS = new Map<unknown, Map<string, number>>(
  [...fields.SIGNALS_BY_CHECK].map(([check, names]) => [
    check,
    new Map(names.map((name, slot) => [name, numberStart(fields.SIGNAL_COLUMNS[slot] as string)])),
  ]),
);

/** The report quotes an agent's reason and the status the last error, so those records always keep their text. */
export function keepsDetails(record: Record<string, unknown>, withText: boolean): boolean {
  return withText || typeof record.affirmation === "string" || typeof record.error === "string";
}
