import { resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../errors.ts";
import { LABELLED_CHECKS, type LabelledCheck } from "../labels/label.ts";
import type { Mix } from "../labels/tune/mixed-scores.ts";
import { printDocument, printJson, warn } from "../output/present.ts";
import { labelArguments, logArguments } from "./log-arguments.ts";
import { addExamples, addLabelsOption, addLogOptions, type LabelOptions, type LogOptions } from "./log-options.ts";
import { withLogs } from "./with-logs.ts";

interface TuneOptions extends LogOptions, LabelOptions {
  check?: LabelledCheck;
  missCost: number;
  write?: string;
  json?: boolean;
}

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

async function tuneLogs(patterns: string[], options: TuneOptions): Promise<void> {
  const { PolicyDraft } = await import("../labels/tune/policy-draft.ts");
  const { tune } = await import("../labels/tune/tune.ts");
  const { describeTuning } = await import("../render/messages/describe-tuning.ts");
  const { lacksText } = await import("../report/lacks-text.ts");
  const { write, check, missCost } = options;
  const draft = write === undefined ? undefined : new PolicyDraft(write, [...patterns, ...(options.labels ?? [])]);
  const { tuning, isTextless } = await withLogs(patterns, options, async (logs) => ({
    tuning: await tune(logs, { ...options, inForce: draft?.inForce, onWarning: warn }),
    isTextless: await lacksText(logs.table),
  }));
  if (tuning.policy) await draft?.save(tuning.policy);
  const written = tuning.policy && write ? resolve(write) : undefined;
  if (options.json) printJson({ ...tuning, written: written ?? null });
  else {
    const words = { logArguments: logArguments(patterns, options), labelArguments: labelArguments(options) };
    const tuneArguments = [check && `--check ${check}`, missCost !== 1 && `--miss-cost ${missCost}`];
    const narrowed = ({ of, latest }: Mix): string => logArguments(patterns, { ...options, [of]: latest });
    printDocument(
      describeTuning(tuning, {
        ...words,
        narrowed,
        isTextless,
        tuneArguments: tuneArguments.filter(Boolean).join(" "),
        written,
      }),
    );
  }
  if (draft && !written)
    throw new InputError(`${write} was not written: no check has enough labels on one model and wording.`);
}
