import { PROMPT_KINDS, type PromptKind } from "../../vocabulary.ts";
import { type Signals, score } from "../signals.ts";
import type { Bars } from "../thresholds.ts";

export interface PromptVerdict {
  decision: PromptKind | "low-confidence";
  ambiguous: boolean;
}

const KINDS = PROMPT_KINDS.map((kind) => ({ kind, signal: `kind.${kind}` }) as const);

export function decidePrompt(signals: Signals, bars: Bars): PromptVerdict {
  let decision: PromptVerdict["decision"] = "low-confidence";
  let top = Number.NEGATIVE_INFINITY;
  for (const { kind, signal } of KINDS) {
    const probability = score(signals[signal]);
    if (probability >= bars.auto && probability > top) [decision, top] = [kind, probability];
  }
  return { decision, ambiguous: score(signals.ambiguity_p_high) >= bars.auto };
}
