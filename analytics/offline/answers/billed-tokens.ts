import { tokensIn } from "../../../hook/checks/result/result-text.ts";
import { JEV_USD_PER_MILLION, type JevRequest } from "../../../hook/jev/decision-model.ts";

/** What the API adds to every request. */
const FIXED_TOKENS = 260;

const questionTokens = new WeakMap<object, number>();

export function estimateTokens({ state, questions }: JevRequest): number {
  const asked = questionTokens.get(questions) ?? tokensIn(JSON.stringify(questions));
  questionTokens.set(questions, asked);
  return FIXED_TOKENS + asked + tokensIn(JSON.stringify(state));
}

export const usdFor = (tokens: number): number => (tokens * JEV_USD_PER_MILLION) / 1e6;
