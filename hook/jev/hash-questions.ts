import { hash } from "node:crypto";
import type { Question } from "./decision-model.ts";

/** Thousands of requests share one set of questions, which is most of each. */
const hashes = new WeakMap<object, string>();

/** A record's `questions` field. Scores from two wordings cannot be compared, and order is part of the wording. */
export function hashQuestions(questions: Record<string, Question>): string {
  const digest = hashes.get(questions) ?? hash("sha256", JSON.stringify(questions)).slice(0, 12);
  hashes.set(questions, digest);
  return digest;
}
