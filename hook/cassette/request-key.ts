import { hash } from "node:crypto";
import type { JevRequest } from "../jev/decision-model.ts";
import { hashQuestions } from "../jev/hash-questions.ts";

/**
 * Covers every character of a masked request, in order. It is worked out afresh and never stored, so no edit can leave
 * an answer under a request that it was not given to.
 */
export function requestKey(request: JevRequest): string {
  return `${contentKey(request)} ${request.model}`;
}

/** Covers all but the model, which has several names. */
export function contentKey(request: JevRequest): string {
  return hash("sha256", contentText(request), "base64");
}

export function contentText({ state, questions }: JevRequest): string {
  return JSON.stringify([hashQuestions(questions), state]);
}
