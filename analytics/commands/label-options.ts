import type { Command } from "commander";
import { shellWord } from "../report/shell-word.ts";
import { repeatable } from "./log-options.ts";

export interface LabelOptions {
  labels?: string[];
}

export function addLabelsOption(command: Command, help = "read labels from this file; repeat for several"): Command {
  return command.option("--labels <file>", `${help} (default: labels.jsonl beside each log)`, repeatable);
}

/** The words that give another command the same labels. */
export function labelArguments({ labels = [] }: LabelOptions): string {
  return labels.map((path) => `--labels ${shellWord(path)}`).join(" ");
}
