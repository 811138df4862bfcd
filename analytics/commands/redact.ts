import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../errors.ts";
import { checkOutput } from "../output/check-output.ts";
import { NEW_FILE } from "../output/output-kinds.ts";
import { printDocument, warn } from "../output/present.ts";
import type { Redaction } from "../redact/redact.ts";
import { formatNoun } from "../report/format.ts";
import { addExamples, addLogOptions, type LogOptions, withLogs } from "./log-options.ts";

interface RedactOptions extends LogOptions, Redaction {
  output?: string;
  audit?: boolean;
  labels?: string;
}

export function addRedact(program: Command): void {
  const command = program
    .command("redact")
    .summary("write a log that strangers may read")
    .description("Writes a log with the same figures and no private text. Names and ids become pseudonyms.")
    .argument("[logs...]", "files, folders, patterns, or - for stdin (default: this machine's logs)")
    .option("-o, --output <file>", "a new .jsonl or .jsonl.gz file (default: stdout)")
    .option("--as <name>", "the source that reports show for these records", parseName)
    .option("--audit", "show what would be shared and removed, and write nothing")
    .option("--keep-commands", "keep shell commands, masked, for a bug report")
    .option("--last <count>", "only the latest records", parseCount)
    .option("--trip <id>", "only the records of one tripwire, such as t-1a2b3c4d", parseName)
    .addOption(
      new Option("--labels <file>", "write these labels instead, with the redacted log's ids").conflicts([
        "audit",
        "keepCommands",
        "last",
        "trip",
      ]),
    )
    .action(redactLogs);
  addExamples(
    addLogOptions(command),
    "redact --audit",
    "redact --as alice -o alice.jsonl",
    "redact --trip t-1a2b3c4d --keep-commands -o bad-call.jsonl",
  );
}

function parseName(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return text.trim();
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It takes a whole number from 1 up.");
  return Number(text);
}

async function redactLogs(patterns: string[], options: RedactOptions): Promise<void> {
  const { audit, describeHistory, Pseudonyms, redact, redactLabels, saveOutput, writeLogLines, writeOutput } =
    await import("../export/share.ts");
  const output = options.audit ? "-" : (options.output ?? "-");
  if (/\.(parquet|arrow|csv)$/i.test(output)) {
    throw new UsageError(`redact writes JSON Lines, not ${output}. Write a .jsonl file, and then export that.`);
  }
  const gzip = /\.gz$/i.test(output);
  if (gzip && options.labels) throw new UsageError(`Labels are never gzipped, so ${output} must end in .jsonl.`);
  checkOutput(output, NEW_FILE, patterns);
  const announce = (count: number, noun: string): void =>
    warn(`wrote ${formatNoun(count, noun)}${output === "-" ? "" : ` to ${output}`}.`);
  await withLogs(patterns, { ...options, withText: true, withBacktest: true }, async (logs) => {
    const { table } = logs;
    if (options.audit)
      return printDocument(await audit(table, (await redact(logs, options, Pseudonyms.unsaved())).content));
    const pseudonyms = await Pseudonyms.ofThisMachine(process.env);
    if (options.labels !== undefined) {
      const lines = await redactLabels(table, options.labels, pseudonyms, warn);
      await saveOutput(output, NEW_FILE, lines.join(""));
      return announce(lines.length, "label");
    }
    const { content, history } = await redact(logs, options, pseudonyms);
    const records = await writeOutput(output, NEW_FILE, (draft) => writeLogLines(table, content, draft, gzip));
    announce(records - history, "redacted record");
    if (history > 0) warn(describeHistory(history));
    if (options.keepCommands) warn("they hold commands, and masking can miss things. Read them before you share them.");
  });
}
