import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { type PolicyChanges, parsePolicyEntries, parsePolicyFile } from "../../hook/options/policy-file.ts";
import { InputError, UsageError } from "../errors.ts";
import { repeatable } from "./log-options.ts";

export interface PolicyOptions {
  set?: string[];
  policy?: string;
}

export function addPolicyOptions(command: Command): Command {
  return command
    .option("--set <key=value>", "change a policy key, such as auto=0.9; repeat for several", repeatable)
    .option("--policy <file>", "take the changes from a policy file; --set wins over it");
}

export function policyChanges({ set = [], policy }: PolicyOptions): PolicyChanges {
  const typed = parsePolicyEntries(set.map(splitAssignment));
  if (typed.problems.length > 0) throw new UsageError(`--set: ${typed.problems.join("; ")}.`);
  if (policy === undefined) return typed.changes;
  const file = parsePolicyFile(readFileSync(policy));
  if (file.problems.length > 0)
    throw new InputError(`${policy} is not a usable policy file: ${file.problems.join("; ")}.`);
  return { ...file.changes, ...typed.changes, bars: { ...file.changes.bars, ...typed.changes.bars } };
}

function splitAssignment(assignment: string): [string, string] {
  const equals = assignment.indexOf("=");
  if (equals < 0) throw new UsageError(`--set takes key=value, such as auto=0.9, not ${JSON.stringify(assignment)}.`);
  return [assignment.slice(0, equals).trim(), assignment.slice(equals + 1)];
}
