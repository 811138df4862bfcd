import { tokensIn } from "../../../hook/checks/result/result-text.ts";
import type { JevRequest } from "../../../hook/jev/decision-model.ts";

/** What the API adds to every request. */
const FIXED_TOKENS = 260;

const questionTokens = new WeakMap<object, number>();

/** An estimate of the input tokens that Jev will count. */
export function billedTokens({ state, questions }: JevRequest): number {
  const asked = questionTokens.get(questions) ?? tokensIn(JSON.stringify(questions));
  questionTokens.set(questions, asked);
  return FIXED_TOKENS + asked + tokensIn(JSON.stringify(state));
}
