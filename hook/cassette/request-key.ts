import { hash } from "node:crypto";
import type { JevRequest } from "../jev/decision-model.ts";
import { hashQuestions } from "../jev/signals.ts";

/**
 * Covers every character of a masked request, in order. It is worked out afresh and never stored, so no edit can leave
 * an answer under a request that it was not given to.
 */
export function requestKey(request: JevRequest): string {
  return hash("sha256", requestText(request), "base64");
}

/** What the key is a hash of. */
export function requestText({ model, state, questions }: JevRequest): string {
  return JSON.stringify([model, hashQuestions(questions), state]);
}
