import { InputError } from "../errors.ts";
import { describeHistory } from "../export/cut.ts";
import { writeLogLines } from "../export/write-log-lines.ts";
import { findLabels } from "../labels/find-labels.ts";
import type { Logs } from "../load/load-logs.ts";
import { checkOutput } from "../output/check-output.ts";
import { saveOutput, writeOutput } from "../output/output-file.ts";
import { isGzipped, NEW_FILE } from "../output/output-kinds.ts";
import { printDocument, warn } from "../output/present.ts";
import { paragraph } from "../render/facts.ts";
import { formatNoun } from "../report/format.ts";
import { audit } from "./audit.ts";
import { Pseudonyms } from "./pseudonyms.ts";
import { isPicked, type Redaction, redact } from "./redact.ts";
import { type RedactedLabels, redactLabels } from "./redact-labels.ts";

export interface RedactRun extends Redaction {
  output: string;
  audit?: boolean;
  /** A file to redact instead of the logs, or false to leave the logs' own labels behind. */
  labels?: string | false;
  teamSecret?: string;
}

export async function runRedact(logs: Logs, run: RedactRun): Promise<void> {
  const own = run.audit ? Pseudonyms.unsaved() : await Pseudonyms.ofThisMachine(process.env);
  const pseudonyms = run.teamSecret === undefined ? own : own.inTeam(run.teamSecret);
  if (run.labels) return writeOnlyLabels(logs, run.labels, run.output, pseudonyms);

  const files = run.labels === false || isPicked(run) ? [] : findLabels(logs.input);
  const labels = await redactLabels(logs.table, files, pseudonyms);
  if (!run.audit) return writeLog(logs, run, pseudonyms, labels);
  const notes = [
    labels.count > 0 && `${formatNoun(labels.count, "label")} would go along, as ids, answers and weights.`,
    pseudonyms.teamKeyName && "Whoever holds the team key could confirm a guess at a project, a command or a name.",
  ];
  printDocument([
    ...(await audit(logs.table, (await redact(logs, run, pseudonyms)).content)),
    ...notes.flatMap((note) => (note ? paragraph(note) : [])),
  ]);
}

async function writeLog(logs: Logs, run: RedactRun, pseudonyms: Pseudonyms, labels: RedactedLabels): Promise<void> {
  const { output } = run;
  const hasPlace = labels.count > 0 && checkOutput(output, NEW_FILE) === "file";
  const labelsPath = hasPlace ? `${output.replace(/(\.(jsonl|ndjson|json))?(\.gz)?$/i, "")}-labels.jsonl` : undefined;
  if (labelsPath) checkOutput(labelsPath, NEW_FILE);

  const { content, history } = await redact(logs, run, pseudonyms);
  const write = (draft: string): Promise<number> => writeLogLines(logs.table, content, draft, isGzipped(output));
  announce((await writeOutput(output, NEW_FILE, write)) - history, "redacted record", output);
  if (history > 0) warn(describeHistory(history));
  if (labelsPath) await saveLabels(labels, labelsPath);
  else if (labels.count > 0) warn(`${formatNoun(labels.count, "label")} stayed behind. -o FILE takes labels along.`);
  if (pseudonyms.teamKeyName) warn(`used team key ${pseudonyms.teamKeyName}. Everyone should see the same digits.`);
  if (run.keepCommands) warn("they hold commands, and masking can miss things. Read them before you share them.");
}

async function writeOnlyLabels({ table }: Logs, path: string, output: string, pseudonyms: Pseudonyms): Promise<void> {
  const labels = await redactLabels(table, [{ path, named: true }], pseudonyms);
  if (labels.count === 0) throw new InputError(`No label in ${path} has the id of a record in these logs.`);
  await saveLabels(labels, output);
}

async function saveLabels({ text, count }: RedactedLabels, path: string): Promise<void> {
  await saveOutput(path, NEW_FILE, text);
  announce(count, "label", path);
}

function announce(count: number, noun: string, path: string): void {
  warn(`wrote ${formatNoun(count, noun)}${path === "-" ? "" : ` to ${path}`}.`);
}
