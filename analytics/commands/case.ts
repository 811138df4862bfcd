import type { Command } from "commander";
import type { CaseOptions } from "../offline/cases/run-case.ts";
import { addExamples } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

export function addCase(program: Command): void {
  const command = program
    .command("case")
    .summary("turn a logged decision into a case, for a bug report or a test")
    .description("Makes a masked case of a logged decision, and checks that eval decides it as the log did.")
    .argument("<id>", "a record's id, or a trip's, such as t-1a2b3c4d")
    .argument("[logs...]", "files, folders or patterns (default: this machine's logs)")
    .option("--expect <outcome>", "fire, quiet, trip, note, judge or skip (default: the opposite of what was logged)")
    .option("--keep-contents", "keep here-documents and the text of files")
    .option("-o, --output <file>", "add it to this case file, once you have read it (default: print it)")
    .option("--yes", "write it without being asked")
    .action(writeCase);
  addExamples(command, "case t-1a2b3c4d -o bad-call.jsonl", "case t-1a2b3c4d --expect trip -o cases/team.jsonl");
}

async function writeCase(id: string, patterns: string[], flags: CaseOptions): Promise<void> {
  const { runCase } = await import("../offline/cases/run-case.ts");
  await withLogs(patterns, { withText: true, withBacktest: true }, (logs) => runCase(logs, id, flags));
}
