import type { Question } from "../../hook/jev/decision-model.ts";
import { isObject } from "../../hook/json.ts";

// This file has types because the recorder of fixtures/sessions/ uses it too.

/** The choice or level that makes no check speak, where that is not the last option or the lowest level. */
const QUIET: Record<string, (criteria: object) => number | string> = {
  in_scope: (levels) => Object.keys(levels).length - 1,
  failure_kind: () => "needs_code_change",
};

const hundredths = (value: number) => Math.round(value * 100) / 100;

/**
 * The API's answer to a question, from a short form:
 * - noul: a probability;
 * - choice: an option, or `{ option: probability }`, where the other options share what is left;
 * - score: a level, or an array with each level's probability;
 * - `undefined` is a quiet answer, `null` leaves the answer out, and an object with a `type` is sent as it is.
 */
export function scriptedAnswer(id: string, question: Question, scripted: unknown) {
  if (scripted === null) return undefined;
  if (isObject(scripted) && typeof scripted.type === "string") return scripted;
  if (question.type === "noul") return { type: "noul", noul: scripted ?? 0.02 };
  const given = scripted ?? (Object.hasOwn(QUIET, id) ? QUIET[id]?.(question.criteria) : undefined);
  return question.type === "choice" ? choiceAnswer(id, question, given) : scoreAnswer(id, question, given ?? 0);
}

function choiceAnswer(id: string, question: { criteria: object }, scripted: unknown) {
  const options = Object.keys(question.criteria);
  const given = (isObject(scripted) ? scripted : { [String(scripted ?? options.at(-1))]: 1 }) as Record<string, number>;
  const named = Object.keys(given);
  const unknown = named.find((option) => !options.includes(option));
  if (unknown) throw new Error(`The script answers "${id}" with "${unknown}", but its options are: ${options}.`);
  const left = 1 - Object.values(given).reduce((sum, probability) => sum + probability, 0);
  const share = hundredths(Math.max(0, left) / (options.length - named.length));
  const probabilities = Object.fromEntries(
    options.map((option) => [option, Object.hasOwn(given, option) ? given[option] : share]),
  );
  const [choice, top = 0] = Object.entries(probabilities).reduce((best, next) =>
    Number(next[1]) > Number(best[1]) ? next : best,
  );
  const chance = 1 / options.length;
  const confidence = options.length === 1 ? 1 : Math.max(0, hundredths((top - chance) / (1 - chance)));
  return { type: "choice", choice, probabilities, confidence };
}

function scoreAnswer(id: string, { criteria }: { criteria: readonly unknown[] }, scripted: unknown) {
  const levels: number[] = Array.isArray(scripted) ? scripted : criteria.map((_, level) => Number(level === scripted));
  if (levels.length !== criteria.length || levels.every((probability) => probability === 0)) {
    throw new Error(`"${id}" is a score: script a level below ${criteria.length}, or that many probabilities.`);
  }
  const mean = (value: (level: number) => number) =>
    levels.reduce((sum, probability, level) => sum + probability * value(level), 0);
  const peak = levels.indexOf(Math.max(...levels));
  const evenSpread =
    levels.reduce((sum, _, level) => sum + Math.abs(level - (levels.length - 1) / 2), 0) / levels.length;
  return {
    type: "score",
    score: hundredths(mean((level) => level)),
    legend: { ...criteria },
    probabilities: { ...levels },
    confidence: hundredths(Math.max(0, 1 - mean((level) => Math.abs(level - peak)) / evenSpread)),
  };
}
