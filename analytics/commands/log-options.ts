import { type Command, InvalidArgumentError } from "commander";
import type { LoadOptions } from "../load/load-logs.ts";

export const FILTERS = ["since", "until", "tz", "source", "project", "model", "wording"] as const;

export interface LogOptions extends Pick<LoadOptions, (typeof FILTERS)[number] | "withBacktest"> {
  demo?: boolean;
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim())) throw new InvalidArgumentError("It takes a whole number from 1 up.");
  return Number(text);
}

export function addPeriodOptions(command: Command): Command {
  return command
    .option("--since <when>", "from a date, a time, or an age such as 7d")
    .option("--until <when>", "up to then; a date includes its day")
    .option("--tz <zone>", "the zone of dates and local times (default: this machine's)");
}

/** The flags of every command that reads logs. */
export function addLogOptions(command: Command): Command {
  return addPeriodOptions(command.optionsGroup("Choosing records:"))
    .option("--source <name>", "only this source; repeat for several", repeatable)
    .option("--project <name>", "only this project; repeat for several", repeatable)
    .option("--model <name>", "only answers of this model; repeat for several", repeatable)
    .option("--wording <name>", "only answers to this wording of the questions; repeat for several", repeatable)
    .option("--with-backtest", "count a backtest's records beside live ones")
    .option("--demo", "read the synthetic sample team instead of real logs");
}

export interface LabelOptions {
  labels?: readonly string[];
}

export function addLabelsOption(command: Command, help = "read labels from this file; repeat for several"): Command {
  return command.option("--labels <file>", `${help} (default: labels.jsonl beside each log)`, repeatable);
}

export function addExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    "after",
    `\nExamples:\n${examples.map((example) => `  jev-report ${example}`.trimEnd()).join("\n")}`,
  );
}
