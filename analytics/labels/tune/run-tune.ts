import { resolve } from "node:path";
import { InputError } from "../../errors.ts";
import type { Logs } from "../../load/load-logs.ts";
import { printDocument, printJson } from "../../output/present.ts";
import { describeTuning, type TuningWords } from "../../render/messages/describe-tuning.ts";
import { lacksText } from "../../report/lacks-text.ts";
import { PolicyDraft } from "./policy-draft.ts";
import { type TuneOptions, tune } from "./tune.ts";

export interface TuneRun extends Omit<TuneOptions, "inForce"> {
  write?: string;
  json?: boolean;
}

/** Refuses a bad policy file at once, and gives the function that tunes once the logs are loaded. */
export function planTuning(
  patterns: readonly string[],
  run: TuneRun,
  words: TuningWords,
): (logs: Logs) => Promise<void> {
  const { write, labels = [] } = run;
  const draft = write === undefined ? undefined : new PolicyDraft(write, [...patterns, ...labels]);
  return async (logs) => {
    const tuning = await tune(logs, { ...run, inForce: draft?.inForce });
    if (tuning.policy) await draft?.save(tuning.policy);
    const written = tuning.policy && write ? resolve(write) : undefined;
    if (run.json) printJson({ ...tuning, written: written ?? null });
    else printDocument(describeTuning(tuning, { ...words, isTextless: await lacksText(logs.table), written }));
    if (draft && !written)
      throw new InputError(`${write} was not written: no check has enough labels on one model and wording.`);
  };
}
