import type { Command } from "commander";
import { InputError } from "../errors.ts";
import { describeLogReplay } from "../render/messages/describe-log-replay.ts";
import { replayLogs } from "../replay/replay-logs.ts";
import { addExamples, addLogOptions, type LogOptions, withLogs } from "./log-options.ts";
import { printDocument, printJson } from "./output.ts";
import { addPolicyOptions, type PolicyOptions, policyChanges } from "./policy-options.ts";

const USUALLY_LISTED = 50;

interface ReplayOptions extends LogOptions, PolicyOptions {
  check?: boolean;
  all?: boolean;
  json?: boolean;
}

export function addReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("decide logged calls again, and list those that would change")
    .argument("[logs...]", "files, folders, patterns, or - for stdin (default: this machine's logs)");
  addPolicyOptions(command)
    .option("--check", "exit 1 if any outcome changes")
    .option("--all", `list every change, not only the latest ${USUALLY_LISTED}`)
    .option("--json", "print JSON, with every change")
    .action(replay);
  addExamples(addLogOptions(command), "replay --set auto=0.9", "replay team/ --policy policy.json --check");
}

async function replay(patterns: string[], options: ReplayOptions): Promise<void> {
  const changes = policyChanges(options);
  const listed = options.all || options.json ? Infinity : USUALLY_LISTED;
  const result = await withLogs(patterns, { ...options, withText: true }, (logs) => replayLogs(logs, changes, listed));
  if (options.json) printJson(result);
  else printDocument(describeLogReplay(result, options.tz ?? null));
  if (!options.check) return;
  if (result.input.records === 0) throw new InputError("--check found no record to replay, so it proves nothing.");
  if (result.changed > 0) process.exitCode = 1;
}
