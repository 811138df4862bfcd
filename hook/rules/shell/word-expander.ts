import type { Word, WordPart } from "unbash";
import { DATA_DIRECTORY, UNKNOWN } from "./script.ts";

const MAX_BRACE_WORDS = 64;
/** Variables that are built from each other can double in size at each step. */
const MAX_EXPANDED_LENGTH = 1_000_000;

/** Substitutions that give a number or a commit hash, which can be neither an option nor a sensitive path. */
const PRINTS_PLAIN_WORD = /^\$\((?:nproc|git (?:merge-base|rev-parse)(?: \w[\w/.~^-]*){1,2})\)$/;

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
  readonly #read = new Set<string>();
  #budget = MAX_EXPANDED_LENGTH;

  has(name: string): boolean {
    return this.#values.has(name);
  }

  /** Branches are not followed, so a variable that is given two values has no known one. */
  assign(name: string, value: string): void {
    const before = this.#values.get(name) ?? value;
    if (before !== value && before !== UNKNOWN && this.#read.has(name)) this.stale = true;
    this.#values.set(name, before === value ? value : UNKNOWN);
  }

  words(word: Word): string[] {
    let results = [/^["'\\]+~/.test(word.text) ? "./" : ""];
    if (!word.parts) return [results[0] + word.value];
    for (const part of word.parts) {
      const options = part.type === "BraceExpansion" ? braceOptions(part.text) : [this.#part(part, false)];
      const fitting = results.length * options.length > MAX_BRACE_WORDS ? [UNKNOWN] : options;
      results = results.flatMap((start) => fitting.map((option) => start + option));
    }
    return results.flatMap((result) => (result.includes(SPLIT) ? result.split(SPLIT).filter(Boolean) : result));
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
        if (/^\$\(dirname "?\$(?:PWD|\(pwd\))"?\)$/.test(part.text)) return "..";
        return PRINTS_PLAIN_WORD.test(part.text) ? "0" : UNKNOWN;
      case "ProcessSubstitution":
        return "/dev/fd/63";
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
