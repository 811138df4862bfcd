import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../errors.ts";
import type { OutputKind } from "../../output/output-kinds.ts";
import { warn } from "../../output/present.ts";
import { formatNoun } from "../../report/format.ts";
import type { CaseInFile } from "./case.ts";
import { type CaseFault, fault, parseCase } from "./parse-case.ts";

const MOST_BYTES = 256 * 2 ** 20;
const MOST_FAULTS = 10;
const IS_ARRAY = "it is a JSON array, and each case needs a line of its own. Convert it with `jq -c '.[]'`";

export const CASE_FILE: OutputKind = {
  flag: "-o",
  replaces: {
    objection: (path) => (readCaseFile(path).faults.length > 0 ? "is no sound case file" : undefined),
    example: "bad-call.jsonl",
    isRead: true,
  },
  makesFolders: true,
};

/** A folder stands for every `.jsonl` file under it. */
export async function findCaseFiles(patterns: readonly string[]): Promise<string[]> {
  const paths = (await Promise.all(patterns.map(filesBehind))).flat();
  return [...new Map(paths.map((path) => [resolve(path), path])).values()];
}

async function filesBehind(pattern: string): Promise<string[]> {
  const exists = existsSync(pattern);
  if (exists && !statSync(pattern).isDirectory()) return [pattern];
  const { glob } = await import("tinyglobby");
  const found = exists
    ? (await glob("**/*.{jsonl,ndjson}", { cwd: pattern, caseSensitiveMatch: false })).map((name) =>
        join(pattern, name),
      )
    : await glob(pattern);
  if (found.length === 0)
    throw new InputError(exists ? `${pattern} holds no .jsonl file.` : `There is no file ${pattern}.`);
  return found.sort();
}

/** Its lines, each with its own line end. */
export function linesOf(path: string): string[] {
  if (statSync(path).size > MOST_BYTES)
    throw new InputError(`${path} is over 256 MB, the most that a case file may hold.`);
  const bytes = readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).match(/[^\r\n]*(?:\r\n?|\n|$)/g) ?? [];
  } catch {
    throw new InputError(`${path} is not UTF-8 text. Save it as UTF-8, with one case a line.`);
  }
}

export function readCaseFile(path: string): { cases: CaseInFile[]; faults: (CaseFault & { line: number })[] } {
  const byId = new Map<string, CaseInFile>();
  const faults = [];
  for (const [index, text] of linesOf(path).entries()) {
    const [content, line] = [text.trim(), index + 1];
    if (content === "") continue;
    // Each further line of an indented array would be a fault of its own.
    if (content.startsWith("[") && byId.size + faults.length === 0) {
      return { cases: [], faults: [{ ...fault(IS_ARRAY), line }] };
    }
    const parsed = parseCase(content);
    if ("reason" in parsed) faults.push({ ...parsed, line });
    else if (byId.has(parsed.id)) {
      faults.push({ ...fault(`"id" must differ from that of line ${byId.get(parsed.id)?.line}`, parsed.check), line });
    } else byId.set(parsed.id, Object.assign(parsed, { path, line }));
  }
  return { cases: [...byId.values()], faults };
}

/** One wrong line stops the run: a case that was left out would look like one that passed. */
export function readCases(paths: readonly string[]): CaseInFile[] {
  const files = paths.map((path) => ({ path, ...readCaseFile(path) }));
  const faults = files.flatMap(({ path, faults }) => faults.map((each) => ({ ...each, path })));
  const shown = faults.slice(0, MOST_FAULTS);
  for (const { path, line, reason } of shown) warn(`${path}:${line}: ${reason}.`);
  for (const example of new Set(shown.map(({ example }) => example))) warn(`A correct case: ${example}`);
  if (faults.length > 0)
    throw new InputError(`No case was run, because of ${formatNoun(faults.length, "wrong line")}.`);
  const cases = files.flatMap(({ cases }) => cases);
  if (cases.length === 0) throw new InputError(`There is no case in ${paths.join(", ")}.`);
  return cases;
}
