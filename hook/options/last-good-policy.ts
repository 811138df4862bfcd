import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { readIfPossible, replacePrivate } from "../files.ts";
import { hashOf } from "../redact/known-values.ts";
import { type ParsedPolicy, parsePolicyFile } from "./policy-file.ts";

const POLICY_FILE_BYTES = 1024 * 1024;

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
    const { changes } = parsePolicyFile(Buffer.from(kept));
    const problems = policy.problems.map((problem) => `${problem}. Its last good version stays in force`);
    return { ...policy, changes, problems };
  }
  // The good entries of a file that never was sound are worth keeping too.
  const { bars, ...others } = policy.changes;
  const isUsable = policy.problems.length === 0 || Object.keys({ ...bars, ...others }).length > 0;
  return text !== undefined && text !== kept && isUsable ? { ...policy, keep: () => keep(copy, text) } : policy;
}

export const isPolicyProblem = (problem: string): boolean => problem.startsWith("policy file ");

function readFile(path: string): PolicyInForce & { text?: string } {
  try {
    const file = statSync(path);
    if (!file.isFile() || file.size > POLICY_FILE_BYTES) throw new Error("it must be a file of at most 1 MB");
    const bytes = readFileSync(path);
    const { changes, problems } = parsePolicyFile(bytes);
    const named = problems.map((problem) => `policy file ${path}: ${problem}`);
    return { changes, problems: named, text: bytes.toString(), savedAt: file.mtimeMs };
  } catch (error) {
    return { changes: { bars: {} }, problems: [`policy file ${path} cannot be read: ${(error as Error).message}`] };
  }
}

function keep(copy: string, text: string): void {
  unsaved.set(copy, text);
  replacePrivate(copy, text);
  unsaved.delete(copy);
}
