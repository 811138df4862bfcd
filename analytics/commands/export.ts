import type { Command } from "commander";
import { addExamples, addLogOptions, type LogOptions } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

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
  const { planExport } = await import("../export/export-table.ts");
  await withLogs(patterns, { ...options, withText: true, withBacktest: true }, planExport(output, partition, patterns));
}
