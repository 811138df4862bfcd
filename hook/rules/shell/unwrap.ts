import { WRAPPERS, type Wrapper } from "./wrappers.ts";

const OWN_WRAPPER: Wrapper = { harmless: /^--$/, dashes: true, assigns: true, viaShell: true };

export interface Unwrapped {
  wrapper: Wrapper;
  /** The wrapper's own words, after its name. */
  options: string[];
  words: string[];
  assignments: string[];
  harmless: boolean;
  folder?: string;
}

/** The command behind one of the prefixes that the user has named as `wrappers`. */
export function unwrapOwn(
  wrappers: readonly string[],
  program: string,
  [called, ...args]: string[],
): Unwrapped | undefined {
  for (const prefix of wrappers) {
    const [name = "", ...own] = prefix.split(" ");
    const hasDashes = own.at(-1) === "--";
    const fixed = hasDashes ? own.slice(0, -1) : own;
    if (name.slice(name.lastIndexOf("/") + 1) !== program || fixed.some((word, at) => args[at] !== word)) continue;
    const dashes = hasDashes ? args.indexOf("--", fixed.length) : fixed.length;
    const inner = dashes < 0 ? undefined : behind(OWN_WRAPPER, program, args.slice(dashes));
    // The user has vouched for this spelling alone. Any other still shows its command to the rules that stop.
    if (inner) return { ...inner, harmless: inner.harmless && called === name && dashes === fixed.length };
  }
  return undefined;
}

/** The command that a wrapper runs, or nothing if this is no wrapper. */
export function unwrap(program: string, all: string[]): Unwrapped | undefined {
  const found = WRAPPERS.find(program, all);
  if (!found || (program === "command" && /^-[vV]$/.test(all[0] ?? ""))) return undefined;
  return behind(found.entry, program, found.rest);
}

function behind(wrapper: Wrapper, program: string, args: string[]): Unwrapped | undefined {
  const inner: Unwrapped = { wrapper, options: [], words: [], assignments: [], harmless: Boolean(wrapper.harmless) };
  if (wrapper.standsFor) return { ...inner, words: [wrapper.standsFor, ...args] };

  let operands = wrapper.operands ?? 0;
  let at = 0;
  for (; at < args.length; at++) {
    const word = args[at] ?? "";
    const splitString = program === "env" ? /^(?:-S|--split-string=?)(.*)/s.exec(word) : null;
    if (splitString) {
      const words = ["env", ...(splitString[1] || (args[++at] ?? "")).trim().split(/\s+/), ...args.slice(at + 1)];
      return { ...inner, words, harmless: false };
    }
    if (word.startsWith("-")) {
      inner.harmless &&= wrapper.harmless?.test(word) ?? false;
      const [, name = word, attached] = /^(--[\w-]+)=(.*)/s.exec(word) ?? [];
      if (wrapper.script?.test(name)) {
        const command = attached === undefined ? args.slice(at + 1) : [attached];
        return command.length > 0 ? { ...inner, words: asShellText(command) } : undefined;
      }
      if (wrapper.folder?.test(name)) inner.folder = attached ?? args[at + 1];
      if (word === "--" && wrapper.dashes) operands = 0;
      else if (wrapper.valued?.test(word)) at++;
    } else if (wrapper.assigns && /^\w+=/.test(word)) inner.assignments.push(word);
    else if (wrapper.dashes && isBeforeDashes(args, at)) inner.harmless = false;
    else if (operands-- <= 0) break;
  }
  const words = args.slice(at);
  if (words[0] === undefined) return undefined;
  if (wrapper.fetches) words[0] = words[0].replace(/(?<=.)@(?:latest|[\d.]+)$/, "");
  if (!wrapper.viaShell) return { ...inner, options: args.slice(0, at), words };
  // A shell may read syntax in a word that is plain text here.
  const plain = words.length === 1 || !words.some((word) => /[;&|<>$`\n]/.test(word));
  return { ...inner, words: asShellText(words), harmless: inner.harmless && plain };
}

const asShellText = (words: string[]): string[] => (/\s/.test(words[0] ?? "") ? ["sh", "-c", words[0] ?? ""] : words);

const MOST_OWN_WORDS = 32;

/**
 * Whether a word is the wrapper's own: a tool's version, or the value of an option that its row does not list. Not
 * every word before `--` is, because that may be the command's, as in `dotenv git checkout -- .`.
 */
function isBeforeDashes(args: string[], at: number): boolean {
  if (at >= MOST_OWN_WORDS || args.indexOf("--") < at) return false;
  const isValue = args[at - 1]?.startsWith("-") && args[at + 1]?.startsWith("-");
  return Boolean(isValue) || /^[\w-]+@[\w.]+$/.test(args[at] ?? "");
}
