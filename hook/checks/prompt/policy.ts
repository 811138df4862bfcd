import { type Signals, score } from "../signals.ts";
import type { AllThresholds } from "../thresholds.ts";

export const PROMPT_KINDS = [
  "question",
  "small_mechanical_edit",
  "multi_file_implementation",
  "debugging_unknown_cause",
  "design_or_planning",
  "risky_change",
  "review_or_audit",
  "other",
] as const;
export type PromptKind = (typeof PROMPT_KINDS)[number];

export interface PromptVerdict {
  decision: PromptKind | "low-confidence";
  ambiguous: boolean;
}

const KINDS = PROMPT_KINDS.map((kind) => ({ kind, signal: `kind.${kind}` }) as const);

export function decidePrompt(signals: Signals, thresholds: AllThresholds): PromptVerdict {
  let decision: PromptVerdict["decision"] = "low-confidence";
  let top = Number.NEGATIVE_INFINITY;
  for (const { kind, signal } of KINDS) {
    const probability = score(signals[signal]);
    if (probability >= thresholds.auto && probability > top) [decision, top] = [kind, probability];
  }
  return { decision, ambiguous: score(signals.ambiguity_p_high) >= thresholds.auto };
}
