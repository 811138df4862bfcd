import { existsSync } from "node:fs";
import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import type { WhyQuery } from "../explain/run-why.ts";
import { inThisProject } from "../explain/this-project.ts";
import { WHY_KINDS } from "../explain/why.ts";
import { STDIN } from "../load/log-file.ts";
import { printDocument, printJson } from "../output/present.ts";
import { print } from "../output/print.ts";
import { describeWhy } from "../render/messages/describe-why.ts";
import { logArguments } from "./log-arguments.ts";
import { addExamples, addLogOptions, type LogOptions } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

const KINDS = Object.keys(WHY_KINDS);
const MOST = 10_000;

export function addWhy(program: Command): void {
  const command = program
    .command("why")
    .summary("the latest notes, trips and errors, with their scores")
    .description(
      `Shows the latest decisions that fired, newest first, or the trip or record with an id. Kinds: ${KINDS.join(", ")}.`,
    )
    .usage("[count] [kind... | id...] [logs...] [options]")
    .argument("[words...]")
    .option("--here", "only the project that you are in, unless --project names others")
    .option("--json", "print JSON")
    .action(showWhy);
  addExamples(addLogOptions(command), "why", "why 10 trips", "why t-1a2b3c4d", "why stops --since 1d");
}

async function showWhy(words: string[], options: LogOptions & { json?: boolean; here?: boolean }): Promise<void> {
  const { patterns, ...query } = sortWords(words);
  const { runWhy } = await import("../explain/run-why.ts");
  const isHereOnly = options.here && !options.project && !options.demo;
  const withBacktest = options.withBacktest || query.ids.length > 0;
  // Nothing can be saved beside the demo's logs, and stdin cannot be read again.
  const logWords = options.demo || patterns.includes(STDIN) ? undefined : logArguments(patterns, {}, options.json);
  const records = await withLogs(patterns, { ...options, withText: true, withBacktest }, async (logs) => {
    if (isHereOnly) await logs.table.narrow(await inThisProject(logs.table, process.env));
    return runWhy(logs, query, logWords);
  });
  if (options.json) printJson({ schema: 1, records });
  else if (isHereOnly && records.length === 0) print("This project has nothing of that kind in the log.\n");
  else printDocument(describeWhy(records, options.tz ?? null));
}

function sortWords(words: readonly string[]): WhyQuery & { patterns: string[] } {
  const query: WhyQuery & { patterns: string[] } = { kinds: [], ids: [], patterns: [] };
  for (const word of words) {
    const kind = KINDS.find((name) => name === word || name === `${word}s`);
    if (kind) query.kinds.push(kind);
    else if (/^\d{1,7}$/.test(word)) query.count = Number(word);
    else if (word === STDIN || /[\\/.*?[{]/.test(word) || existsSync(word)) query.patterns.push(word);
    else if (/[^a-z]|^[a-f]{8,}$/i.test(word)) query.ids.push(word);
    else throw new UsageError(`"${word}" is neither a log nor a kind. Choose from: ${KINDS.join(", ")}.`);
  }
  const { count = 1, kinds, ids } = query;
  if (count < 1 || count > MOST) throw new UsageError(`The count must be from 1 to ${MOST}, not ${count}.`);
  if (kinds.length > 0 && ids.length > 0) {
    throw new UsageError(`"${ids[0]}" is no log, and an id cannot go with a kind such as ${kinds[0]}.`);
  }
  return query;
}
