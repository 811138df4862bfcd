import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import type { DriftOptions } from "../offline/drift/run-drift.ts";
import { addExamples } from "./log-options.ts";
import { addPolicyOptions, type PolicyOptions, policyChanges } from "./policy-options.ts";

const ASKING_FLAGS = ["model", "refresh", "output", "set", "policy"] as const;

type Flags = Omit<DriftOptions, "changes"> & PolicyOptions & { model?: string };

export function addDrift(program: Command): void {
  const command = program
    .command("drift")
    .summary("see whether Jev still answers as a cassette says")
    .description(
      "Asks Jev a cassette's requests again, or compares two recordings offline, and tells drift from noise.",
    )
    .argument("<cassette>", "the old recording")
    .argument("[new]", "a newer one, to compare with no key and no network")
    .option("--check", "exit 1 if a signal drifted, or a decision flipped beyond the noise")
    .option("--json", "print JSON")
    .optionsGroup("When asking again:")
    .option("--model <name>", "ask this model instead of the recorded one")
    .option("--refresh", "ask what today's hooks would ask, in today's wording")
    .option("-o, --output <file>", "save the new recording; it may replace the old")
    .action(drift);
  addExamples(
    addPolicyOptions(command),
    "drift session.jsonl --model jev-preview",
    "drift session.jsonl --refresh -o session.jsonl",
    "drift old.jsonl new.jsonl --check",
  );
}

async function drift(oldPath: string, newPath: string | undefined, options: Flags): Promise<void> {
  const misplaced = newPath !== undefined && ASKING_FLAGS.find((flag) => options[flag] !== undefined);
  if (misplaced) throw new UsageError(`--${misplaced} is for asking Jev again. Leave it out, or give one cassette.`);
  const changes = { ...policyChanges(options), ...(options.model && { model: options.model }) };
  const { runDrift } = await import("../offline/drift/run-drift.ts");
  await runDrift(oldPath, newPath, { ...options, changes });
}
