import type { Command } from "commander";
import { InputError, UsageError } from "../errors.ts";
import type { CassetteReplayOptions } from "../offline/cassettes/run-replay.ts";
import { checkOutput } from "../output/check-output.ts";
import { JUNIT } from "../output/output-kinds.ts";
import { printDocument, printJson, warn } from "../output/present.ts";
import { describeLogReplay } from "../render/messages/describe-log-replay.ts";
import { replayLogs } from "../replay/replay-logs.ts";
import { addExamples, addLogOptions, FILTERS, type LogOptions } from "./log-options.ts";
import { addPolicyOptions, type PolicyOptions, policyChanges } from "./policy-options.ts";
import { favourShortRun, withLogs } from "./with-logs.ts";

const USUALLY_LISTED = 50;

interface ReplayOptions extends LogOptions, PolicyOptions, CassetteReplayOptions {
  all?: boolean;
}

export function addReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("decide the calls in logs or cassettes again, and list those that change")
    .argument(
      "[files...]",
      "logs or cassettes: files, folders, patterns, or - for a log on stdin (default: this machine's logs)",
    );
  addPolicyOptions(command)
    .option("--check", "exit 1 if any outcome changes")
    .option("--all", `list every change, not only ${USUALLY_LISTED}`)
    .option("--json", "print JSON, with every change")
    .optionsGroup("Cassettes only:")
    .option("--junit <file>", "also write the result as JUnit XML")
    .option("--update", "accept the new decisions and settings into the cassettes")
    .action(replay);
  addExamples(
    addLogOptions(command),
    "replay --set auto=0.9",
    "replay team/ --policy policy.json --check",
    "replay cassettes/ --check --junit replay.xml",
  );
}

async function replay(patterns: string[], options: ReplayOptions): Promise<void> {
  const listed = options.all || options.json ? Infinity : USUALLY_LISTED;
  if (options.junit !== undefined) checkOutput(options.junit, JUNIT, patterns);
  const { findCassettes } = await import("../offline/cassettes/find-cassettes.ts");
  const cassettes = await findCassettes(patterns);
  if (cassettes) return replayCassettes(cassettes, options, listed);
  if (options.junit || options.update) {
    const flag = options.update ? "--update" : "--junit";
    throw new UsageError(`${flag} is for cassettes, and none was given. Name their files or their folder.`);
  }
  const { rules, wrappers, ...changes } = policyChanges(options);
  if (rules?.length || wrappers?.length) {
    warn('A log lacks whole commands, so rules are left out here. "jev-report backtest --policy FILE" tries them.');
  }
  const result = await withLogs(patterns, { ...options, withText: true }, (logs) => replayLogs(logs, changes, listed));
  if (options.json) printJson(result);
  else printDocument(describeLogReplay(result, options.tz ?? null));
  if (!options.check) return;
  if (result.input.records === 0) throw new InputError("--check found no record to replay, so it proves nothing.");
  if (result.changed > 0) process.exitCode = 1;
}

async function replayCassettes(paths: string[], options: ReplayOptions, listed: number): Promise<void> {
  const misplaced = [...FILTERS, "demo" as const].find((flag) => options[flag] !== undefined);
  if (misplaced) throw new UsageError(`--${misplaced} chooses among a log's records. A cassette is replayed whole.`);
  if (options.update && options.check)
    throw new UsageError("--check refuses changes and --update accepts them. Give one of the two.");
  if (paths.length === 0)
    throw new InputError("No cassette or log is there. Record a session with JEV_RECORD=<file>.jsonl.");

  favourShortRun();
  const { runCassetteReplay } = await import("../offline/cassettes/run-replay.ts");
  await runCassetteReplay(paths, policyChanges(options), options, listed);
}
