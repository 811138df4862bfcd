import { createReadStream } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../errors.ts";
import { formatNoun } from "../figures/format.ts";
import type { Redaction } from "../redact/redact.ts";
import { addExamples, addLogOptions, type LogOptions, withLogs } from "./log-options.ts";
import { printDocument, warn } from "./output.ts";
import { printStream } from "./print-stream.ts";

interface RedactOptions extends LogOptions, Redaction {
  output?: string;
  audit?: boolean;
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
  const { audit, Pseudonyms, redact, requireFreePath, writeLogLines, writeNewFile } = await import(
    "../export/share.ts"
  );
  const output = options.output === "-" || options.audit ? undefined : options.output;
  if (output !== undefined) {
    if (/\.(parquet|arrow|csv)$/i.test(output)) {
      throw new UsageError(`redact writes JSON Lines, not ${output}. Write a .jsonl file, and then export that.`);
    }
    requireFreePath(output);
  }
  await withLogs(patterns, { ...options, withText: true }, async (logs) => {
    const { store } = logs;
    if (options.audit) return printDocument(await audit(store, await redact(logs, options, Pseudonyms.unsaved())));
    const content = await redact(logs, options, await Pseudonyms.ofThisMachine(process.env));
    const write = (path: string) => writeLogLines(store, content, path, /\.gz$/i.test(output ?? ""));
    const spilled = join(store.database.spillDirectory, "redacted.jsonl");
    const records = await (output === undefined ? write(spilled) : writeNewFile(output, write));
    if (output === undefined) await printStream(createReadStream(spilled));
    warn(`wrote ${formatNoun(records, "redacted record")}${output === undefined ? "" : ` to ${output}`}.`);
    if (options.keepCommands) warn("they hold commands, and masking can miss things. Read them before you share them.");
  });
}
