import { dirname, normalize } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isDirectory } from "../../hook/log/find-data.ts";
import { logsUnder } from "../load/find-logs.ts";
import { shownPath } from "../output/shown-path.ts";
import { shellWord } from "../report/shell-word.ts";
import { FILTERS, type LabelOptions, type LogOptions } from "./log-options.ts";

const SAME_LOGS = "<the same logs>";
const LONG_LIST = 200;

/** The words that give another command the same records. */
export function logArguments(patterns: readonly string[], options: LogOptions, getsPassedOn = false): string {
  const logs = options.demo ? "--demo" : (pathWords(asFolder(patterns), getsPassedOn)?.join(" ") ?? SAME_LOGS);
  return [logs, filterArguments(options)].filter(Boolean).join(" ");
}

/** Paths as shell words. Those that get passed on go from here or from `~`, and there are none if one cannot. */
function pathWords(paths: readonly string[], getsPassedOn: boolean): string[] | undefined {
  const words = paths.map((path) => {
    const shown = getsPassedOn ? shownPath(path) : path;
    if (shown !== path && shown.startsWith("…/")) return undefined;
    if (shown !== path && /^~(?:$|\/)/.test(shown)) return shown === "~" ? shown : `~/${shellWord(shown.slice(2))}`;
    return shellWord(/^-./.test(shown) ? `./${shown}` : shown);
  });
  return words.every((word) => word !== undefined) ? words : undefined;
}

/** A shell has expanded the user's pattern, and two hundred names would bury a command where their folder will do. */
function asFolder(patterns: readonly string[]): readonly string[] {
  if (patterns.join(" ").length <= LONG_LIST) return patterns;
  const folder = dirname(patterns[0] as string);
  const inFolder = isDirectory(folder) && patterns.every((path) => dirname(path) === folder) ? logsUnder(folder) : [];
  return isDeepStrictEqual(inFolder.sort(), patterns.map((path) => normalize(path)).sort()) ? [folder] : patterns;
}

/** The words that give another command the same filters. */
export function filterArguments(options: LogOptions): string {
  const filters = FILTERS.flatMap((name) => [options[name] ?? []].flat().flatMap((value) => [`--${name}`, value]));
  return [...filters, ...(options.withBacktest ? ["--with-backtest"] : [])].map(shellWord).join(" ");
}

/** The words that give another command the same records and labels. */
export function labelledArguments(patterns: readonly string[], options: LogOptions & LabelOptions): string {
  const labels = (options.labels ?? []).map((path) => `--labels ${shellWord(path)}`);
  return [logArguments(patterns, options), ...labels].filter(Boolean).join(" ");
}

/** Gives the labels and the policy file to a suggested command that reads them. */
export function withOwnFiles(
  command: string,
  { labels = [], policy }: LabelOptions & { policy?: string },
  getsPassedOn: boolean,
): string {
  const isReport = /^jev-report (?:--|calibrate)/.test(command);
  const readsLabels = isReport || /^jev-report (?:review|tune)/.test(command);
  const named = (flag: string, path: string): string[] =>
    pathWords([path], getsPassedOn)?.map((word) => `${flag} ${word}`) ?? [];
  return [
    command,
    ...(readsLabels ? labels.flatMap((path) => named("--labels", path)) : []),
    ...(isReport && policy !== undefined ? named("--policy", policy) : []),
  ].join(" ");
}
