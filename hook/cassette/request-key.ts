import { hash } from "node:crypto";
import type { JevRequest } from "../jev/decision-model.ts";
import { hashQuestions } from "../jev/signals.ts";
import type { MachineFacts } from "./entry.ts";

export type Places = Pick<MachineFacts, "home" | "projectRoot">;

/**
 * Covers every character of a masked request, in order. It is worked out afresh and never stored, so no edit can leave
 * an answer under a request that it was not given to. With `places`, it is the same in any home and project folder.
 */
export function requestKey(request: JevRequest, places?: Places): string {
  const text = requestText(request);
  return hash("sha256", places ? withoutPlaces(text, places) : text, "base64");
}

/** What the key is a hash of. */
export function requestText({ model, state, questions }: JevRequest): string {
  return JSON.stringify([model, hashQuestions(questions), state]);
}

/** JSON text with the project's folder and the home folder named by their roles. */
export function withoutPlaces(json: string, { projectRoot, home }: Places): string {
  const named = (text: string, path: string, role: string): string =>
    path.length > 1 ? text.replaceAll(JSON.stringify(path).slice(1, -1), role) : text;
  return named(named(json, projectRoot, "\0project"), home, "\0home");
}
