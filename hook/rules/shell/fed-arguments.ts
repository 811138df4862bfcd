import { type SimpleCommand, UNKNOWN } from "./script.ts";

const MOST_ITEMS = 100;
const LONGEST_ITEM = 1000;

/**
 * The command of `xargs` or `parallel`, with its input as arguments. What is spelled out helps the hard rules; the rest
 * is unknown.
 */
export function withFedArguments(words: string[], options: string[], { input, pipedPaths }: SimpleCommand): string[] {
  const listed = words.indexOf(":::");
  const command = listed < 0 ? words : words.slice(0, listed);
  const placeholder = /(?:^| )(?:-[0rtx]*[IJ] ?|-i|--replace=)(\S+)/.exec(options.join(" "))?.[1] ?? "{}";
  const replaces = command.some((word) => word.includes(placeholder));
  const piped = input?.split(replaces ? "\n" : /\s+/, MOST_ITEMS) ?? pipedPaths ?? [];
  const known = (listed < 0 ? piped : words.slice(listed + 1, listed + MOST_ITEMS)).filter(
    (item) => item !== "" && item.length <= LONGEST_ITEM,
  );
  // Given no command, parallel runs each item.
  if (command.length === 0) return ["eval", known.join("\n")];
  if (!replaces) return [...command, ...known, UNKNOWN];
  // Each item repeats the words, so a long command gets none.
  const items = command.join(" ").length > LONGEST_ITEM ? [UNKNOWN] : [...known, UNKNOWN];
  return command.flatMap((word) =>
    word.includes(placeholder) ? items.map((item) => word.replaceAll(placeholder, () => item)) : word,
  );
}

/** Takes the commands of `-exec` out of find's arguments. One that deletes is left there as `-delete`. */
export function splitFind(all: string[]): { args: string[]; commands: string[][] } {
  const args: string[] = [];
  const commands: string[][] = [];
  let current: string[] | undefined;
  all.forEach((word, index) => {
    if (!current && /^-exec(?:dir)?$/.test(word)) {
      current = [];
      commands.push(current);
    } else if (!current) args.push(word);
    else if (word === ";" || (word === "+" && all[index - 1] === "{}")) current = undefined;
    else current.push(word.replaceAll("{}", UNKNOWN));
  });
  const deletes = /^(?:(?:sudo|env|command|busybox) )?(?:\S*\/)?rm /;
  if (commands.some((words) => deletes.test(words.slice(0, 3).join(" ")))) args.push("-delete");
  return { args, commands };
}
