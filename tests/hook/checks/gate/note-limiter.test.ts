import { expect, it } from "vitest";
import { afterPrompt, limitNote, newNoteLimiter } from "../../../../hook/checks/gate/note-limiter.ts";

const MINUTE = 60_000;
const PROMPT = "prompt";

/** Plays prompts and `[fingerprint, time]` notes, through JSON as the session file does. */
function play(steps) {
  let limiter = newNoteLimiter();
  const decisions = [];
  for (const step of steps) {
    const result = step === PROMPT ? { limiter: afterPrompt(limiter) } : limitNote(limiter, step[0], step[1]);
    limiter = JSON.parse(JSON.stringify(result.limiter));
    if (result.decision) decisions.push(result.decision.replace("silent-", ""));
  }
  return decisions.join(" ");
}

const note = (fingerprint, at) => [fingerprint, at];
const FOUR = ["a", "b", "c", "d"].map((fingerprint) => note(fingerprint, 0));
const FIVE = [...FOUR, note("e", 0)];

it.each([
  ["the same call at 30 minutes is a duplicate", [note("a", 0), note("a", 30 * MINUTE)], "note dup"],
  ["a millisecond later it is not", [note("a", 0), note("a", 30 * MINUTE + 1)], "note note"],
  ["a duplicate does not extend the window", [0, 20, 40].map((at) => note("a", at * MINUTE)), "note dup note"],
  ["a note sent again opens a new window", [0, 31, 60].map((at) => note("a", at * MINUTE)), "note note dup"],
  ["a prompt leaves duplicates standing", [note("a", 0), PROMPT, note("a", 1)], "note dup"],
  ["the sixth note is capped", [...FIVE, note("f", 0)], "note note note note note cap"],
  ["time does not lift the cap", [...FIVE, note("a", 99 * MINUTE)], "note note note note note cap"],
  ["a prompt lifts the cap", [...FIVE, PROMPT, note("f", 0)], "note note note note note note"],
  ["a duplicate is named before the cap", [...FIVE, note("a", 0)], "note note note note note dup"],
  ["a duplicate uses none of the cap", [...FOUR, note("a", 0), note("e", 0)], "note note note note dup note"],
  [
    "a capped note makes no duplicate",
    [...FIVE, note("f", 0), PROMPT, note("f", 1)],
    "note note note note note cap note",
  ],
  ["no fingerprint, no duplicate", [note(undefined, 0), note(undefined, 0)], "note note"],
  ["no time, no duplicate", [note("a"), note("a"), note("a", 0), note("a")], "note note note note"],
  ["the cap needs neither", Array(6).fill(note()), "note note note note note cap"],
])("%s", (_, steps, expected) => {
  expect(play(steps)).toBe(expected);
});

it("leaves the limiter that it was given as it was", () => {
  const { limiter } = limitNote(newNoteLimiter(), "a", 0);
  const before = structuredClone(limiter);
  limitNote(limiter, "b", 40 * MINUTE);
  afterPrompt(limiter);
  expect(limiter).toEqual(before);
});
