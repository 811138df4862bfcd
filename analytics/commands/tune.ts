import { type Command, InvalidArgumentError, Option } from "commander";
import { LABELLED_CHECKS } from "../labels/label.ts";
import type { TuneRun } from "../labels/tune/run-tune.ts";
import { labelledArguments, logArguments } from "./log-arguments.ts";
import { addExamples, addLabelsOption, addLogOptions, type LogOptions } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

export function addTune(program: Command): void {
  const command = program
    .command("tune")
    .summary("measure the hooks against your labels, and recommend thresholds")
    .description("Measures the hooks against your labels, and moves a threshold when another is clearly better.")
    .argument("[logs...]", "files, folders or patterns (default: this machine's logs)")
    .addOption(new Option("--check <name>", "only this check").choices(LABELLED_CHECKS))
    .option("--miss-cost <number>", "how many false alarms one miss is worth", parseCost, 1)
    .option("--write <file>", "save the recommendation in a policy file, keeping its other keys")
    .option("--json", "print JSON")
    .action(tuneLogs);
  addExamples(addLogOptions(addLabelsOption(command)), "tune --demo", "tune team/ --miss-cost 3 --write policy.json");
}

function parseCost(text: string): number {
  const cost = Number(text);
  if (!(cost >= 0.001 && cost <= 1000)) throw new InvalidArgumentError("It must be a number from 0.001 to 1000.");
  return cost;
}

async function tuneLogs(patterns: string[], options: LogOptions & TuneRun): Promise<void> {
  const { planTuning } = await import("../labels/tune/run-tune.ts");
  const tuning = planTuning(patterns, options, {
    check: options.check,
    logArguments: logArguments(patterns, options),
    labelledArguments: (filters) => labelledArguments(patterns, { ...options, ...filters }),
  });
  await withLogs(patterns, options, tuning);
}
