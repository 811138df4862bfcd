import { wordsOf } from "../words-of.ts";
import type { Hint } from "./hint-files.ts";

/** Two rounds of requests, which fit an event's time. */
const MOST_ASKED = 128;

/** Of more hints than Jev has time for, those that share the most words with the request, and then the newest. */
export function shortlist(hints: Hint[], request: string): Hint[] {
  if (hints.length <= MOST_ASKED) return hints;
  const asked = new Set(wordsOf(request));
  const matches = hints.map(({ text }) => [...new Set(wordsOf(text))].filter((word) => asked.has(word)));
  const holders = new Map<string, number>();
  for (const word of matches.flat()) holders.set(word, (holders.get(word) ?? 0) + 1);
  // A word that most hints hold says little about any of them.
  const weights = matches.map((words) => words.reduce((sum, word) => sum + 1 / (holders.get(word) ?? 1), 0));
  return hints
    .map((hint, place) => ({ hint, place, weight: weights[place] ?? 0 }))
    .sort((a, b) => b.weight - a.weight || b.place - a.place)
    .slice(0, MOST_ASKED)
    .map(({ hint }) => hint);
}
