import { createHash } from "node:crypto";
import type { JevRequest } from "../jev/decision-model.ts";
import { hashQuestions } from "../jev/signals.ts";
import type { MachineFacts } from "./entry.ts";

export type Places = Pick<MachineFacts, "home" | "projectRoot">;

/** Thousands of requests share one set of questions, which is most of each. */
const wordings = new WeakMap<JevRequest["questions"], string>();

export function wordingOf(questions: JevRequest["questions"]): string {
  const wording = wordings.get(questions) ?? hashQuestions(questions);
  wordings.set(questions, wording);
  return wording;
}

/**
 * Covers every character of a masked request, in order. It is worked out afresh and never stored, so no edit can leave
 * an answer under a request that it was not given to. With `places`, it is the same in any home and project folder.
 */
export function requestKey({ model, state, questions }: JevRequest, places?: Places): string {
  const text = JSON.stringify([model, wordingOf(questions), state]);
  return createHash("sha256")
    .update(places ? withoutPlaces(text, places) : text)
    .digest("base64");
}

/** JSON text with the project's folder and the home folder named by their roles. */
export function withoutPlaces(json: string, { projectRoot, home }: Places): string {
  const named = (text: string, path: string, role: string): string =>
    path.length > 1 ? text.replaceAll(JSON.stringify(path).slice(1, -1), role) : text;
  return named(named(json, projectRoot, "\0project"), home, "\0home");
}
