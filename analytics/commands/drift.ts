import type { Command } from "commander";
import { addExamples } from "./log-options.ts";
import { addPolicyOptions, type PolicyOptions } from "./policy-options.ts";

export interface DriftOptions extends PolicyOptions {
  model?: string;
  refresh?: boolean;
  output?: string;
  check?: boolean;
  json?: boolean;
}

export function addDrift(program: Command): void {
  const command = program
    .command("drift")
    .summary("see whether Jev still answers as a cassette says")
    .description(
      "Asks Jev a cassette's requests again, or compares two recordings offline, and tells drift from noise.",
    )
    .argument("<cassette>", "the old recording")
    .argument("[new]", "a newer one, to compare with no key and no network")
    .option("--check", "exit 1 if a signal has drifted")
    .option("--json", "print JSON")
    .optionsGroup("When asking again:")
    .option("--model <name>", "ask this model instead of the recorded one")
    .option("--refresh", "ask what today's hooks would ask, in today's wording")
    .option("-o, --output <file>", "save the new recording; it may replace the old")
    .action(async (old: string, fresh: string | undefined, options: DriftOptions) => {
      const { runDrift } = await import("./run-drift.ts");
      await runDrift(old, fresh, options);
    });
  addExamples(
    addPolicyOptions(command),
    "drift session.jsonl --model jev-preview",
    "drift session.jsonl --refresh -o session.jsonl",
    "drift old.jsonl new.jsonl --check",
  );
}
