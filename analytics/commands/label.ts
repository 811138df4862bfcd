import { Argument, type Command } from "commander";
import { UsageError } from "../errors.ts";
import { JUDGEMENTS, type Judgement } from "../labels/label.ts";
import { STDIN } from "../load/log-file.ts";
import { printDocument } from "../output/present.ts";
import { describeLabelled } from "../render/messages/describe-review.ts";
import { labelledArguments } from "./log-arguments.ts";
import { addExamples } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

export function addLabel(program: Command): void {
  const command = program
    .command("label")
    .summary("label one decision, by its id")
    .description("Says whether one decision deserved to fire. tune lists such labels apart from its estimates.")
    .argument("<id>", "a record's id, or a trip's, such as t-1a2b3c4d")
    .addArgument(new Argument("<answer>", "what it deserved").choices(JUDGEMENTS))
    .argument("[logs...]", "files, folders or patterns (default: this machine's logs)")
    .option("--labels <file>", "add to this file (default: labels.jsonl beside the record's log)")
    .action(labelOne);
  addExamples(command, "label t-1a2b3c4d quiet");
}

async function labelOne(
  id: string,
  answer: Judgement,
  patterns: string[],
  { labels }: { labels?: string },
): Promise<void> {
  if (labels === undefined && patterns.includes(STDIN)) {
    throw new UsageError("A log from stdin has no folder for its labels. Name a file with --labels.");
  }
  const { labelDecision } = await import("../labels/label-decision.ts");
  const { record, path } = await withLogs(patterns, { withText: ["subject"], withBacktest: true }, (logs) =>
    labelDecision(logs, id, answer, labels),
  );
  const words = labelledArguments(patterns, { labels: labels ? [labels] : [] });
  printDocument(describeLabelled(record, answer, path, words));
}
