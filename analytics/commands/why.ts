import { existsSync } from "node:fs";
import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { inThisProject } from "../explain/this-project.ts";
import { WHY_KINDS, why } from "../explain/why.ts";
import { printDocument, printJson } from "../output/present.ts";
import { print } from "../output/print.ts";
import { describeWhy } from "../render/messages/describe-why.ts";
import { addExamples, addLogOptions, type LogOptions, withLogs } from "./log-options.ts";

const KINDS = Object.keys(WHY_KINDS);
const USUAL_COUNT = 3;
const MOST = 10_000;

export function addWhy(program: Command): void {
  const command = program
    .command("why")
    .summary("the latest notes, trips and errors, with their scores")
    .description(`Shows the latest decisions that fired, newest first. Kinds: ${KINDS.join(", ")}.`)
    .usage("[count] [kind...] [logs...] [options]")
    .argument("[words...]")
    .option("--here", "only the project that you are in, unless --project names others")
    .option("--json", "print JSON")
    .action(showWhy);
  addExamples(addLogOptions(command), "why", "why 10 trips", "why stops --since 1d");
}

async function showWhy(words: string[], options: LogOptions & { json?: boolean; here?: boolean }): Promise<void> {
  let count = USUAL_COUNT;
  const kinds: string[] = [];
  const patterns: string[] = [];
  for (const word of words) {
    const kind = KINDS.find((name) => name === word || name === `${word}s`);
    if (kind) kinds.push(kind);
    else if (/^\d+$/.test(word)) count = Number(word);
    else if (!/^[a-z]+$/i.test(word) || existsSync(word)) patterns.push(word);
    else throw new UsageError(`"${word}" is neither a log nor a kind. Choose from: ${KINDS.join(", ")}.`);
  }
  if (count < 1 || count > MOST) throw new UsageError(`The count must be from 1 to ${MOST}, not ${count}.`);
  const isHereOnly = options.here && !options.project && !options.demo;
  const records = await withLogs(patterns, { ...options, withText: true }, async ({ table }) => {
    if (isHereOnly) await table.narrow(await inThisProject(table, process.env));
    return why(table, count, kinds);
  });
  if (options.json) printJson({ schema: 1, records });
  else if (isHereOnly && records.length === 0) print("This project has nothing of that kind in the log.\n");
  else printDocument(describeWhy(records, options.tz ?? null));
}
