import type { Step } from "./read-command.ts";
import { operandsOf } from "./usage.ts";

export const SEARCH = /^(?:[ef]?grep|rg|ag)$/;
/** Options whose value is a pattern or a number, and names no file to read. */
const NO_FILE_OPTION = /^(?:-[ABCmte]|--(?:exclude|exclude-dir|regexp|type|max-count|context))$/;

/** The words of a `git commit` without its message, which is prose. */
export function withoutMessage(words: string[]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    if (/^(?:-[aqsv]*m|--message)$/.test(word)) at++;
    else if (!/^(?:-[aqsv]*m|--message=)/.test(word)) kept.push(word);
  }
  return kept;
}

/** The arguments that may name a file. A search pattern, a filter or a folder to leave out names none. */
export function fileArguments({ program, args, words }: Step): string[] {
  if (program === "echo" || program === "printf") return args.filter((word) => !/\s/.test(word));
  if (program === "jq" && !args.some((flag) => /^-(?:[a-zA-Z]*f|-[\w-]+file)/.test(flag)))
    return operandsOf(args).slice(1);
  if (program === "find")
    return args.filter((_, at) => !/^(?:-not|!)$/.test(args[at - 2] ?? "") && args[at + 1] !== "-prune");
  if (program === "git" && args[0] === "commit") return withoutMessage(words.slice(1));
  if (!SEARCH.test(program)) return words.slice(1);
  const patternIsOption = args.some((word) => /^(?:-[a-zA-Z]*[ef]|--(?:regexp|file))/.test(word));
  const files = operandsOf(args, NO_FILE_OPTION).slice(patternIsOption ? 0 : 1);
  const included = args.filter(
    (word, at) =>
      /^(?:--(?:include|i?glob|file)=|-[fg].)/.test(word) || /^(?:-g|--i?glob|--include)$/.test(args[at - 1] ?? ""),
  );
  return [...files, ...included.map((word) => word.replace(/^-[fg]/, ""))].filter(
    (word) => !/^(?:--\w+=)?!/.test(word),
  );
}
