import { UNKNOWN } from "./script.ts";

/** The arguments with which a program is harmless. An empty usage allows any. */
export interface Usage {
  /** No argument may match. */
  never?: RegExp;
  /** Some argument must match. */
  needs?: RegExp;
  /** All arguments, joined by spaces, must match. */
  form?: RegExp;
  /** For rules that a pattern cannot state. */
  accepts?: (args: string[]) => boolean;
}

/**
 * Keys name commands, separated by commas. `git log|show` is short for `git log, git show`.
 * It is indexed on first use, so that a call that needs no table pays nothing for it.
 */
export class CommandTable<Entry> {
  #index?: Map<string, Entry>;

  constructor(private readonly rows: Record<string, Entry>) {}

  /** The entry with the longest matching name, and the arguments after that name. */
  find(program: string, args: string[]): { entry: Entry; name: string; rest: string[] } | undefined {
    this.#index ??= this.#build();
    for (let length = Math.min(args.length, 3); length >= 0; length--) {
      const words = [program, ...args.slice(0, length)];
      const name = words.join(" ");
      const entry = words.some((word) => word.includes(" ")) ? undefined : this.#index.get(name);
      if (entry !== undefined) return { entry, name, rest: args.slice(length) };
    }
    return undefined;
  }

  #build(): Map<string, Entry> {
    const index = new Map<string, Entry>();
    for (const [names, entry] of Object.entries(this.rows)) {
      for (const name of names.split(", ")) {
        const lastWord = name.lastIndexOf(" ") + 1;
        for (const ending of name.slice(lastWord).split("|")) index.set(name.slice(0, lastWord) + ending, entry);
      }
    }
    return index;
  }
}

/** Longer arguments than this are not tried against a pattern, which keeps every pattern quick. */
const MAX_FORM_LENGTH = 2000;

export function fits({ never, needs, form, accepts }: Usage, args: string[]): boolean {
  if (!never && !needs && !form && !accepts) return true;
  // An argument that is not known yet could turn out to be the forbidden one.
  if (args.some((word) => word.includes(UNKNOWN) || word.length > MAX_FORM_LENGTH || never?.test(word))) return false;
  if (needs && !args.some((word) => needs.test(word))) return false;
  const line = args.join(" ");
  if ((form || accepts) && line.length > MAX_FORM_LENGTH) return false;
  return (form?.test(line) ?? true) && (accepts?.(args) ?? true);
}

/** The arguments that are neither options nor the values of the `valued` ones. */
export function operandsOf(args: readonly string[], valued?: RegExp): string[] {
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    if (word === "--") return operands.concat(args.slice(at + 1));
    if (valued?.test(word)) at++;
    else if (!/^-./.test(word)) operands.push(word);
  }
  return operands;
}

export function hasOption(args: readonly string[], option: RegExp): boolean {
  const end = args.indexOf("--");
  return args.some((word, index) => (end < 0 || index < end) && option.test(word));
}
