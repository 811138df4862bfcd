import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import { LABELLED_CHECKS } from "../labels/label.ts";
import type { ReviewOptions } from "../labels/review/start-review.ts";
import { STDIN } from "../load/log-file.ts";
import { labelledArguments } from "./log-arguments.ts";
import { addExamples, addLabelsOption, addLogOptions, type LogOptions } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

/** All the text that it takes to show a call, or to find it in its transcript. */
const SHOWN_TEXT = ["subject", "request", "tool_use_id"] as const;

export function addReview(program: Command): void {
  const review = program
    .command("review")
    .summary("label decisions as deserved or not, one key each")
    .description("Shows one decision at a time, and asks whether it deserved to fire. Each answer is saved at once.")
    .argument("[logs...]", "files, folders or patterns (default: this machine's logs)")
    .addOption(new Option("--check <name>", "whose decisions to show").choices(LABELLED_CHECKS).default("gate"))
    .action(reviewLogs);
  addLabelsOption(review, "read labels from this file and add to it; of several, the last is added to");
  addExamples(addLogOptions(review), "review", "review --check stop --since 7d", "review --demo");
}

async function reviewLogs(patterns: string[], options: LogOptions & ReviewOptions): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || patterns.includes(STDIN)) {
    throw new UsageError(
      "review takes its answers from the keyboard, so run it in a terminal, with no pipe. " +
        'Labels made elsewhere go to "jev-report tune --labels FILE".',
    );
  }
  const { runReview } = await import("../labels/review/run-review.ts");
  const words = labelledArguments(patterns, options);
  await withLogs(patterns, { ...options, withText: SHOWN_TEXT }, (logs) => runReview(logs, options, words));
}
