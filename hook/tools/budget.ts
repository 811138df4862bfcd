import type { JevRequest } from "../jev/decision-model.ts";
import { Refusal } from "./refusal.ts";

const BYTES_PER_TOKEN = 3.5;
const REQUEST_TOKENS = 64_000;
const QUESTION_TOKENS = 32_000;
const CALL_TOKENS = 3_000_000;
const MAX_NESTING = 64;

const count = (tokens: number): string => tokens.toLocaleString("en-US");

/** Counted in bytes, because a character outside ASCII costs more than one inside it. */
export function estimateTokens(value: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}

/** Refuses a request that the API would refuse for its size. */
export function checkRequestSize(request: JevRequest): void {
  if (nestsBeyond(request, MAX_NESTING)) {
    throw new Refusal(`The input is nested too deeply: Jev takes ${MAX_NESTING} levels. Flatten it.`);
  }
  const state = estimateTokens(request.state);
  const questions = Object.values(request.questions).map(estimateTokens);
  const withLongest = state + questions.reduce((longest, size) => Math.max(longest, size), 0);
  const withAll = questions.reduce((sum, size) => sum + size, state);
  checkTokens(withLongest, QUESTION_TOKENS, "for the state and one question. Send less text");
  checkTokens(withAll, REQUEST_TOKENS, "for the state and all questions. Ask fewer at once");
}

export function checkCallSize(tokens: number): void {
  checkTokens(tokens, CALL_TOKENS, "for one call. Narrow the input");
}

function checkTokens(tokens: number, limit: number, advice: string): void {
  if (tokens <= limit) return;
  throw new Refusal(
    `The input is too large: about ${count(tokens)} tokens, and the limit is ${count(limit)} ${advice}.`,
  );
}

function nestsBeyond(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => nestsBeyond(member, levels - 1));
}
