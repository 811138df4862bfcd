import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import type { LabelledCheck } from "../labels/label.ts";
import { PolicyDraft } from "../labels/tune/policy-draft.ts";
import { tune } from "../labels/tune/tune.ts";
import { describeTuning } from "../render/messages/describe-tuning.ts";
import { type LabelOptions, labelArguments } from "./label-options.ts";
import { type LogOptions, logArguments, withLogs } from "./log-options.ts";
import { printDocument, printJson, warn } from "./output.ts";

interface Options extends LogOptions, LabelOptions {
  check?: LabelledCheck;
  missCost: number;
  write?: string;
  json?: boolean;
}

export async function runTune(patterns: string[], options: Options): Promise<void> {
  const { write, check, missCost } = options;
  const draft = write === undefined ? undefined : new PolicyDraft(write, [...patterns, ...(options.labels ?? [])]);
  const tuning = await withLogs(patterns, options, (logs) =>
    tune(logs, { ...options, inForce: draft?.inForce, onWarning: warn }),
  );
  if (tuning.policy) await draft?.save(tuning.policy);
  const written = tuning.policy && write ? resolve(write) : undefined;
  if (options.json) printJson({ ...tuning, written: written ?? null });
  else {
    const words = { logArguments: logArguments(patterns, options), labelArguments: labelArguments(options) };
    const tuneArguments = [check && `--check ${check}`, missCost !== 1 && `--miss-cost ${missCost}`];
    printDocument(
      describeTuning(tuning, { ...words, tuneArguments: tuneArguments.filter(Boolean).join(" "), written }),
    );
  }
  if (draft && !written) throw new InputError(`${write} was not written: no check has enough labels.`);
}
