import type { Command } from "commander";
import { dataDirectories, isDirectory } from "../../hook/log/find-data.ts";
import { status } from "../explain/status.ts";
import { printDocument, printJson } from "../output/present.ts";
import { describeStatus } from "../render/messages/describe-status.ts";
import { addExamples, addLogOptions, type LogOptions } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

export function addStatus(program: Command): void {
  const command = program
    .command("status")
    .description("the settings in force, and the last 24 hours")
    .argument("[logs...]", "logs to read instead of this machine's")
    .option("--json", "print JSON")
    .action(showStatus);
  addExamples(addLogOptions(command), "status", "status --since 7d --json");
}

async function showStatus(patterns: string[], options: LogOptions & { json?: boolean }): Promise<void> {
  const { since, until } = options;
  const chosen = [since && `since ${since}`, until && `until ${until}`].filter(Boolean).join(" ");
  const period = chosen ? `Decisions ${chosen}` : "The last 24 hours";
  const directories = patterns.length > 0 || options.demo ? [] : dataDirectories(process.env).filter(isDirectory);
  const result = await withLogs(patterns, chosen ? options : { ...options, since: "24h" }, ({ table }) =>
    status(table, directories, period),
  );
  if (options.json) printJson(result);
  else printDocument(describeStatus(result, options.tz ?? null));
}
