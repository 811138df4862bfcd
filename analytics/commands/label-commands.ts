import { type Command, InvalidArgumentError, Option } from "commander";
import { LABELLED_CHECKS } from "../labels/label.ts";
import { addLabelsOption } from "./label-options.ts";
import { addExamples, addLogOptions } from "./log-options.ts";

const LOGS = "files, folders or patterns (default: this machine's logs)";

/** The commands' own code loads only when they run, since the plain report has a start-up budget. */
export function addLabelCommands(program: Command): void {
  const review = program
    .command("review")
    .summary("label decisions as deserved or not, one key each")
    .description("Shows one decision at a time, and asks whether it deserved to fire. Each answer is saved at once.")
    .argument("[logs...]", LOGS)
    .addOption(new Option("--check <name>", "whose decisions to show").choices(LABELLED_CHECKS).default("gate"))
    .action(async (patterns, options) => (await import("./review.ts")).runReview(patterns, options));
  addLabelsOption(review, "read labels from this file and add to it; of several, the last is added to");
  addExamples(addLogOptions(review), "review", "review --check stop --since 7d", "review --demo");

  const tune = program
    .command("tune")
    .summary("measure the hooks against your labels, and recommend thresholds")
    .description("Measures the hooks against your labels, and recommends thresholds checked on held-out sessions.")
    .argument("[logs...]", LOGS)
    .addOption(new Option("--check <name>", "only this check").choices(LABELLED_CHECKS))
    .option("--miss-cost <number>", "how many false alarms one miss is worth", parseCost, 1)
    .option("--write <file>", "save the recommendation in a policy file, keeping its other keys")
    .option("--json", "print JSON")
    .action(async (patterns, options) => (await import("./tune.ts")).runTune(patterns, options));
  addExamples(addLogOptions(addLabelsOption(tune)), "tune --demo", "tune team/ --miss-cost 3 --write policy.json");
}

function parseCost(text: string): number {
  const cost = Number(text);
  if (!(cost >= 0.001 && cost <= 1000)) throw new InvalidArgumentError("It must be a number from 0.001 to 1000.");
  return cost;
}
