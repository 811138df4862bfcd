import { join } from "node:path";
import { readIfPossible, replacePrivate } from "../files.ts";
import { hashOf } from "../redact/known-values.ts";
import { idOf, tightens } from "../rules/user/rule.ts";
import { type ParsedPolicy, type PolicyChanges, parsePolicyFile } from "./policy-file.ts";
import { readSettingsText } from "./settings-text.ts";

export interface PolicyInForce extends ParsedPolicy {
  /** When the file was last saved. */
  savedAt?: number;
  /** Saves what is in force, for the day when the file has a fault. Throws when the disk refuses. */
  keep?(): void;
}

/** Copies that the disk has refused, by path. With them the resident server keeps its policy all the same. */
const unsaved = new Map<string, string>();

/** Reads a policy file. While it has any fault, its last good version applies, so that a typo weakens nothing. */
export function readPolicy(path: string, dataDirectory: string): PolicyInForce {
  const copy = join(dataDirectory, "policies", `${hashOf(path, 31) >>> 0}.json`);
  const { text, ...policy } = readFile(path);
  const kept = unsaved.get(copy) ?? readIfPossible(copy);
  if (policy.problems.length > 0 && kept !== undefined) {
    const before = parsePolicyFile(kept).changes;
    const outcome = policy.onlyRulesAreBad ? "The other rules apply" : "Its last good version stays in force";
    const changes = policy.onlyRulesAreBad
      ? withStricterRules(policy.changes, before)
      : withStricterRules(before, policy.changes);
    return { ...policy, changes, problems: policy.problems.map((problem) => `${problem}. ${outcome}`) };
  }
  // The good entries of a file that never was sound are worth keeping too.
  const { bars, ...others } = policy.changes;
  const isUsable = policy.problems.length === 0 || Object.keys({ ...bars, ...others }).length > 0;
  return text !== undefined && text !== kept && isUsable ? { ...policy, keep: () => keep(copy, text) } : policy;
}

/** Until the file is sound again, the `stop` and `judge` rules and the wrappers of both its versions hold. */
function withStricterRules(changes: PolicyChanges, other: PolicyChanges): PolicyChanges {
  const ids = new Set(changes.rules?.map(idOf));
  const rules = [
    ...(changes.rules ?? []),
    ...(other.rules ?? []).filter((rule) => tightens(rule) && !ids.has(idOf(rule))),
  ];
  const wrappers = [...new Set([...(changes.wrappers ?? []), ...(other.wrappers ?? [])])];
  return { ...changes, ...(rules.length > 0 && { rules }), ...(wrappers.length > 0 && { wrappers }) };
}

export const isPolicyProblem = (problem: string): boolean => problem.startsWith("policy file ");

/** The resident server reads the same file for every event. */
let latest: (ParsedPolicy & { text: string }) | undefined;

function readFile(path: string): PolicyInForce & { text?: string } {
  try {
    const { text, savedAt } = readSettingsText(path);
    if (latest?.text !== text) latest = { ...parsePolicyFile(text), text };
    return { ...latest, problems: latest.problems.map((problem) => `policy file ${path}: ${problem}`), savedAt };
  } catch (error) {
    return { changes: { bars: {} }, problems: [`policy file ${path} cannot be read: ${(error as Error).message}`] };
  }
}

function keep(copy: string, text: string): void {
  unsaved.set(copy, text);
  replacePrivate(copy, text);
  unsaved.delete(copy);
}
