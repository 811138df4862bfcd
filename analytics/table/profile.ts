import type { PolicyInputs } from "../../hook/checks/policy-inputs.ts";
import { BAR_NAMES, type Thresholds } from "../../hook/checks/thresholds.ts";
import { POLICY_INPUTS, PROFILE_FLAGS, PROFILE_TEXTS } from "./fields.ts";

/** What many records have in common: everything but their ids, times, scores and text. */
export interface Traits
  extends Partial<Record<(typeof PROFILE_TEXTS)[number], string>>,
    Partial<Record<(typeof PROFILE_FLAGS)[number], true>> {
  /** The record's source: whose log it is. */
  origin: string;
  firm?: string[];
  policy?: PolicyInputs;
  thresholds?: Thresholds;
  /** The record holds at least one of its check's signals. */
  scored: boolean;
}

export interface Profile extends Traits {
  code: number;
  originCode: number;
  /** The code of the first profile that differs from this one in nothing but its origin and project. */
  kindCode: number;
}

/** The fields of a record that its profile holds, without the store's own. */
export function recordFields(profile: Profile): Omit<Traits, "scored"> {
  const { code: _code, originCode: _originCode, kindCode: _kindCode, scored: _scored, ...fields } = profile;
  return fields;
}

export type Place = Pick<Profile, "origin" | "project" | "originCode">;

/** The traits of a record whose types are sound, in one key order, so that equal traits give equal JSON. */
export function traitsOf(record: Record<string, unknown>, fileSource: string, scored: boolean): Traits {
  const traits: Record<string, unknown> = {};
  for (const name of PROFILE_TEXTS) {
    traits[name] = cleanName(name === "origin" ? record.origin || fileSource : record[name]);
  }
  for (const name of PROFILE_FLAGS) traits[name] = record[name] || undefined;
  traits.firm = (record.firm as string[] | undefined)?.map(cleanName);
  traits.policy = pick(record.policy, Object.keys(POLICY_INPUTS));
  traits.thresholds = pick(record.thresholds, BAR_NAMES);
  return { ...traits, scored } as Traits;
}

/** macOS spells an accent in a file's name as two characters, and keyboards as one. */
export function cleanName<Value>(value: Value): Value | undefined {
  return typeof value === "string" ? (value.toWellFormed().normalize() as Value) : (value ?? undefined);
}

function pick(object: unknown, names: readonly string[]): object | undefined {
  const entries = names.map((name) => [name, cleanName((object as Record<string, unknown> | undefined)?.[name])]);
  const present = entries.filter(([, value]) => value !== undefined);
  return present.length > 0 ? Object.fromEntries(present) : undefined;
}
