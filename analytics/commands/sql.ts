import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import type { ResultFormat } from "../sql/format-result.ts";
import { addExamples, addLogOptions, type LogOptions } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

export function addSql(program: Command): void {
  const command = program
    .command("sql")
    .summary("query the decisions table")
    .description("Runs a DuckDB query over the table named decisions, which has one row for each record.")
    .argument("<query>", "the SQL, in quotes")
    .argument("[logs...]", "files, folders, patterns, or - for stdin (default: this machine's logs)")
    .addOption(new Option("--json", "print an array of objects").conflicts("csv"))
    .option("--csv", "print CSV")
    .action(query);
  // A query may open with a comment, which looks like an option. No option has a line break in its name.
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (words) => parseOptions(words.map((word) => word.replace(/^--[^\n]*\n/, " $&")));
  addExamples(
    addLogOptions(command),
    'sql "DESCRIBE decisions"',
    'sql "SELECT decision, count(*) FROM decisions GROUP BY ALL" --since 7d',
    'sql "SELECT ts, subject FROM decisions WHERE signals.destructive > 0.8" --csv',
  );
}

async function query(text: string, patterns: string[], options: LogOptions & ResultFormat): Promise<void> {
  if (/^[\s;]*$/.test(text)) throw new UsageError('The query is empty. Try: jev-report sql "DESCRIBE decisions"');
  const { printQuery } = await import("../sql/format-result.ts");
  await withLogs(patterns, { ...options, withText: true, withBacktest: true }, ({ table }) =>
    printQuery(table, text, options),
  );
}
