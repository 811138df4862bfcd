import type { HookEvent } from "../../claude-code/hook-event.ts";
import { FIELDS } from "../../log/fields.ts";
import { clip, headAndTail } from "../../redact/clip.ts";
import { maskSecrets } from "../../redact/mask.ts";
import { reducedInput } from "../../redact/reduced-input.ts";
import { brokenRules, isHardRule } from "../../rules/hard-rules.ts";
import type { Machine } from "../../rules/machine.ts";
import { readCommand, type Step } from "../../rules/shell/read-command.ts";
import { dialectOf, UNKNOWN } from "../../rules/shell/script.ts";
import { idOf, type UserRules } from "../../rules/user/rule.ts";
import { Rulebook } from "../../rules/user/rulebook.ts";

/** A shorter command is taken in at a glance. */
const LONG_COMMAND = 80;
const LONG_WORD = 120;
const LEADING_ARGUMENTS = 4;

type Breaks = (step: Step) => boolean;

/**
 * The command of a long line that broke the rule, with only the statement that did so of a script that it is given. It
 * is read from the masked line, since a word that has lost its quotes or its neighbours may no longer look like a secret.
 */
export function matchedPart(
  { tool_name = "", tool_input = {} }: HookEvent,
  rule: string,
  machine: Machine,
  own: UserRules,
): string | undefined {
  const dialect = dialectOf(tool_name);
  const { command } = reducedInput(tool_name, tool_input, machine);
  if (!dialect || typeof command !== "string" || command.length <= LONG_COMMAND) return undefined;
  const book = new Rulebook(own, tool_name, machine);
  const breaks: Breaks = (step) => {
    if (isHardRule(rule)) return brokenRules(step, machine).includes(rule) && !book.ofStep(step, "lift", rule);
    const stop = book.ofStep(step, "stop");
    return stop !== undefined && idOf(stop.rule) === rule;
  };
  const { steps, guesses } = readCommand(maskSecrets(command), dialect, book.wrappers);
  const step = [...steps, ...guesses].find(breaks);
  if (!step) return undefined;
  // A user's rule matches the words as they were called, and never a script.
  const text = isHardRule(rule) ? spelled(narrowed(step, breaks), step) : step.words.map(quoted).join(" ");
  return clip(text.replaceAll(UNKNOWN, "…"), FIELDS.matched.limit);
}

function narrowed(whole: Step, breaks: Breaks): Step {
  const step = { ...whole, input: "" };
  if (!breaks(step)) step.input = statementOf(whole.input ?? "", (input) => breaks({ ...whole, input }));
  const [leading, rest] = [step.args.slice(0, LEADING_ARGUMENTS), step.args.slice(LEADING_ARGUMENTS)];
  if (rest.join(" ").length > LONG_WORD) {
    step.args = [...leading, ...halved(rest, (some) => breaks({ ...step, args: [...leading, ...some] }))];
  }
  // Only a few words are tried, since each try reads all the others again.
  for (const [place, word] of [...step.args.entries()].filter(([, { length }]) => length > LONG_WORD).slice(0, 3)) {
    const statement = statementOf(word, (text) => breaks({ ...step, args: step.args.with(place, text) }));
    step.args = step.args.with(place, statement);
  }
  return step;
}

function statementOf(script: string, matches: (text: string) => boolean): string {
  const statement = halved(script.split(/(?<=[;\n])/), (pieces) => matches(pieces.join("")));
  return statement.join("").trim();
}

/** Keeps the half that still matches, until neither does. */
function halved(pieces: string[], matches: (pieces: string[]) => boolean): string[] {
  const middle = pieces.length >> 1;
  const half = middle > 0 && [pieces.slice(0, middle), pieces.slice(middle)].find(matches);
  return half ? halved(half, matches) : pieces;
}

function spelled({ program, args, input, writes, words }: Step, whole: Step): string {
  const isCut = args.join() !== whole.args.join();
  const called = (isCut ? [program, ...args] : words).map((word) => quoted(headAndTail(word, 2 * LONG_WORD)));
  const redirections = [...writes.map((path) => `> ${quoted(path)}`), ...(input ? [`<<< ${quoted(input)}`] : [])];
  return [...called, ...(isCut ? ["…"] : []), ...redirections].join(" ");
}

const quoted = (word: string): string => (/^[^\s;|&<>]+$/.test(word) ? word : `"${word}"`);
