import { WRAPPERS, type Wrapper } from "./wrappers.ts";

export interface Unwrapped {
  wrapper: Wrapper;
  /** The wrapper's own words, after its name. */
  options: string[];
  words: string[];
  assignments: string[];
  harmless: boolean;
  folder?: string;
}

/** The command that a wrapper runs, or nothing if this is no wrapper. */
export function unwrap(program: string, all: string[]): Unwrapped | undefined {
  const found = WRAPPERS.find(program, all);
  if (!found || (program === "command" && /^-[vV]$/.test(all[0] ?? ""))) return undefined;
  const { entry: wrapper, rest: args } = found;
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
