import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { checkOutput } from "../output/check-output.ts";
import { NEW_FILE } from "../output/output-kinds.ts";
import { warn } from "../output/present.ts";
import { formatNoun } from "../report/format.ts";
import { addExamples, addLogOptions, type LogOptions, withLogs } from "./log-options.ts";

interface ExportOptions extends LogOptions {
  output: string;
  partition?: boolean;
}

export function addExport(program: Command): void {
  const command = program
    .command("export")
    .summary("write the decisions table as Parquet, Arrow, CSV or JSON Lines")
    .description("Writes the decisions table, private text included. To share it, export a redacted log.")
    .argument("[logs...]", "files, folders, patterns, or - for stdin (default: this machine's logs)")
    .requiredOption("-o, --output <file>", "a new .parquet, .arrow, .csv or .jsonl file")
    .option("--partition", "write a folder of Parquet files, by day and source")
    .action(exportLogs);
  addExamples(addLogOptions(command), "export -o decisions.parquet", "export team/ --partition -o lake --tz UTC");
}

async function exportLogs(patterns: string[], { output, partition = false, ...options }: ExportOptions): Promise<void> {
  const { addHistory, describeHistory, loadsBack, tableWriter, writeOutput } = await import("../export/share.ts");
  const write = tableWriter(output, partition);
  if (checkOutput(output, NEW_FILE, patterns) !== "file" && partition) {
    throw new UsageError(`--partition writes a folder, and ${output} cannot be one.`);
  }
  await withLogs(patterns, { ...options, withText: true, withBacktest: true }, async ({ table }) => {
    const history = loadsBack(output) ? await addHistory(table) : 0;
    const records = await writeOutput(output, NEW_FILE, (draft) => write(table, draft));
    warn(`wrote ${formatNoun(records - history, "record")} to ${output}.`);
    if (history > 0) warn(describeHistory(history));
  });
  warn('it keeps any commands, prompts and paths in the logs. "jev-report redact" removes them.');
}
