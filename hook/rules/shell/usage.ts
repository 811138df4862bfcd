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
