import type { Word, WordPart } from "unbash";
import { DATA_DIRECTORY, UNKNOWN } from "./script.ts";

const MAX_BRACE_WORDS = 64;
/** Variables that are built from each other can double in size at each step. */
const MAX_EXPANDED_LENGTH = 1_000_000;

/** Substitutions that give a number or a commit hash, which can be neither an option nor a sensitive path. */
const PRINTS_PLAIN_WORD = /^\$\((?:nproc|git (?:merge-base|rev-parse)(?: \w[\w/.~^-]*){1,2})\)$/;

/** The file that a process substitution stands for. */
export const PROCESS_FILE = "/dev/fd/63";

/** Marks where an unquoted variable splits into words. */
const SPLIT = "\u0001";

/** Works out the words that the shell will pass, as far as the command line itself tells. */
export class WordExpander {
  /** A variable changed after it was read, so in a loop the earlier reading may be wrong. */
  stale = false;
  readonly #values = new Map([
    ["HOME", "~"],
    ["USERPROFILE", "~"],
    ["PWD", "."],
    ["JEV_DATA_DIR", DATA_DIRECTORY],
    ["CLAUDE_PLUGIN_DATA", DATA_DIRECTORY],
  ]);
  /** What a variable of no certain value most likely holds: its latest value, or each word of its loop. */
  readonly #guesses = new Map<string, string[]>();
  /** The paths that each substitution prints, by its text. */
  readonly printed = new Map<string, string[]>();
  /** What each open subshell has overwritten. */
  readonly #scopes: Map<string, [value?: string, guesses?: string[]]>[] = [];
  readonly #read = new Set<string>();
  #budget = MAX_EXPANDED_LENGTH;
  /** Smaller, because a word can repeat each guess many times. */
  #guessBudget = MAX_EXPANDED_LENGTH / MAX_BRACE_WORDS;

  has(name: string): boolean {
    return this.#values.has(name);
  }

  /** Branches are not followed, so a variable that is given two values has no known one. */
  assign(name: string, value: string, guesses: string[] = [value]): void {
    const scope = this.#scopes.at(-1);
    if (scope && !scope.has(name)) scope.set(name, [this.#values.get(name), this.#guesses.get(name)]);
    this.#guesses.set(name, guesses.length > 0 ? guesses : [UNKNOWN]);
    const before = this.#values.get(name) ?? value;
    if (before !== value && before !== UNKNOWN && this.#read.has(name)) this.stale = true;
    this.#values.set(name, before === value ? value : UNKNOWN);
  }

  /** What a subshell assigns ends with it. */
  inSubshell(visit: () => void): void {
    this.#scopes.push(new Map());
    visit();
    for (const [name, [value, guesses]] of this.#scopes.pop() ?? []) {
      if (value === undefined) this.#values.delete(name);
      else this.#values.set(name, value);
      if (guesses === undefined) this.#guesses.delete(name);
      else this.#guesses.set(name, guesses);
    }
  }

  /** With `guessing`, a part that is known only at run time gives each of its likely values. */
  words(word: Word, guessing = false): string[] {
    let results = [/^["'\\]+~/.test(word.text) ? "./" : ""];
    if (!word.parts) return [results[0] + word.value];
    const parts = word.parts.flatMap((part): WordPart | readonly WordPart[] =>
      guessing && part.type === "DoubleQuoted" ? part.parts : part,
    );
    for (const part of parts) {
      const options = guessing ? this.#guess(part) : this.#options(part);
      const fitting = results.length * options.length > MAX_BRACE_WORDS ? [UNKNOWN] : options;
      results = results.flatMap((start) => fitting.map((option) => start + option));
    }
    return results.flatMap((result) => (result.includes(SPLIT) ? result.split(SPLIT).filter(Boolean) : result));
  }

  #options(part: WordPart, quoted = false): string[] {
    return part.type === "BraceExpansion" ? braceOptions(part.text) : [this.#part(part, quoted)];
  }

  #guess(part: WordPart): string[] {
    const certain = this.#options(part, true);
    const guesses = certain[0]?.includes(UNKNOWN) ? this.#likelyValues(part) : undefined;
    this.#guessBudget -= guesses?.reduce((sum, guess) => sum + guess.length, 0) ?? 0;
    return guesses?.length && this.#guessBudget >= 0 ? guesses : certain;
  }

  #likelyValues(part: WordPart): string[] | undefined {
    if (part.type === "CommandExpansion") return this.printed.get(part.text);
    if (part.type === "SimpleExpansion") return this.#guesses.get(part.text.slice(1));
    if (part.type !== "ParameterExpansion" || part.prefix) return undefined;
    const { parameter, operation } = part;
    const own = this.#guesses.get(parameter) ?? (this.has(parameter) ? [this.#variable(parameter, true)] : undefined);
    if (!operation || operation.operator.endsWith("?")) return own;
    if (operation.type === "Remove" && operation.operand.value === "/") return own;
    if (operation.type !== "Default" || operation.operator.endsWith("+")) return undefined;
    return own?.[0] ? own : this.words(operation.operand, true).map((value) => value || UNKNOWN);
  }

  #part(part: WordPart, quoted: boolean): string {
    switch (part.type) {
      case "Literal":
      case "Glob":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return part.value;
      case "DoubleQuoted":
      case "LocaleString":
        return part.parts.map((child) => this.#part(child, true)).join("");
      case "SimpleExpansion":
        return this.#variable(part.text.slice(1), quoted);
      case "ParameterExpansion": {
        const keepsValue = part.parameter === "HOME" ? /^:?[?-]$/ : /^:?\?$/;
        const plain = !part.prefix && !part.index && (!part.operation || keepsValue.test(part.operation.operator));
        return plain ? this.#variable(part.parameter, quoted) : UNKNOWN;
      }
      case "CommandExpansion":
        if (/^(?:\$\(pwd\)|`pwd`)$/.test(part.text)) return ".";
        return PRINTS_PLAIN_WORD.test(part.text) ? "0" : UNKNOWN;
      case "ProcessSubstitution":
        return PROCESS_FILE;
      default:
        return UNKNOWN;
    }
  }

  #variable(name: string, quoted: boolean): string {
    const value = this.#values.get(name) ?? UNKNOWN;
    this.#read.add(name);
    this.#budget -= value.length;
    if (this.#budget < 0) return UNKNOWN;
    return quoted ? value : value.replace(/\s+/g, SPLIT);
  }
}

function braceOptions(text: string): string[] {
  if (/^\{\d+\.\.\d+\}$/.test(text)) return text.slice(1, -1).split("..");
  return /^\{[^{}$`"'\\]*,[^{}$`"'\\]*\}$/.test(text.slice(0, 1000)) ? text.slice(1, -1).split(",") : [UNKNOWN];
}
