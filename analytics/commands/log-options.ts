import { dirname, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError } from "commander";
import { isDirectory } from "../../hook/log/find-data.ts";
import { UsageError } from "../errors.ts";
import { logsUnder } from "../load/find-logs.ts";
import type { Input } from "../load/input.ts";
import type { LoadOptions, Logs } from "../load/load-logs.ts";
import { warn } from "../output/present.ts";
import { Progress } from "../output/progress.ts";
import { shownPath } from "../output/shown-path.ts";
import { shellWord } from "../report/shell-word.ts";

/** The build copies fixtures/demo there, so that the plugin has it too. */
const DEMO_DIRECTORY = fileURLToPath(new URL("../demo", import.meta.url));

export const FILTERS = ["since", "until", "tz", "source", "project", "model", "wording"] as const;
const DAMAGE_WARNINGS = 10;

export interface LogOptions extends Pick<LoadOptions, (typeof FILTERS)[number] | "withBacktest"> {
  demo?: boolean;
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim())) throw new InvalidArgumentError("It takes a whole number from 1 up.");
  return Number(text);
}

export function addPeriodOptions(command: Command): Command {
  return command
    .option("--since <when>", "from a date, a time, or an age such as 7d")
    .option("--until <when>", "up to then; a date includes its day")
    .option("--tz <zone>", "the zone of dates and local times (default: this machine's)");
}

/** The flags of every command that reads logs. */
export function addLogOptions(command: Command): Command {
  return addPeriodOptions(command.optionsGroup("Choosing records:"))
    .option("--source <name>", "only this source; repeat for several", repeatable)
    .option("--project <name>", "only this project; repeat for several", repeatable)
    .option("--model <name>", "only answers of this model; repeat for several", repeatable)
    .option("--wording <name>", "only answers to this wording of the questions; repeat for several", repeatable)
    .option("--with-backtest", "count a backtest's records beside live ones")
    .option("--demo", "read the synthetic sample team instead of real logs");
}

export interface LabelOptions {
  labels?: readonly string[];
}

export function addLabelsOption(command: Command, help = "read labels from this file; repeat for several"): Command {
  return command.option("--labels <file>", `${help} (default: labels.jsonl beside each log)`, repeatable);
}

/** The words that give another command the same labels. */
export function labelArguments({ labels = [] }: LabelOptions): string {
  return labels.map((path) => `--labels ${shellWord(path)}`).join(" ");
}

export function addExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    "after",
    `\nExamples:\n${examples.map((example) => `  jev-report ${example}`.trimEnd()).join("\n")}`,
  );
}

/** A run that spreads a fraction of a second over many small functions ends before inlining them has paid for itself. */
export function favourShortRun(): void {
  setFlagsFromString("--no-turbo-inlining");
}

/** Loads the logs with progress and warnings on stderr, and closes them once `use` is done. */
export async function withLogs<Result>(
  patterns: readonly string[],
  options: LogOptions & { withText?: boolean },
  use: (logs: Logs) => Promise<Result>,
): Promise<Result> {
  if (options.demo && patterns.length > 0) throw new UsageError("--demo reads the sample team, so it takes no logs.");
  const { loadLogs } = await import("../load/load-logs.ts");
  const progress = new Progress();
  const logs = await loadLogs(options.demo ? [DEMO_DIRECTORY] : patterns, {
    ...options,
    onProgress: (bytes, total) => progress.update(bytes, total),
    onSmallInput: favourShortRun,
    onWarning: (message) => {
      progress.clear();
      warn(message);
    },
  }).finally(() => progress.clear());
  warnOfDamage(logs.input);
  try {
    return await use(logs);
  } finally {
    await logs.table.close();
  }
}

function warnOfDamage({ files, damaged }: Input): void {
  const lines = files.flatMap(({ path, damage }) =>
    damage.map(({ line, reason }) => `${path}:${line}: left out: ${reason}`),
  );
  for (const line of lines.slice(0, DAMAGE_WARNINGS)) warn(line);
  if (damaged > DAMAGE_WARNINGS) warn(`${damaged} damaged lines were left out in all. "jev-report --json" lists them.`);
}

const SAME_LOGS = "<the same logs>";
const LONG_LIST = 200;

/** The words that give another command the same records. */
export function logArguments(patterns: readonly string[], options: LogOptions, getsPassedOn = false): string {
  const logs = options.demo ? "--demo" : (pathWords(asFolder(patterns), getsPassedOn)?.join(" ") ?? SAME_LOGS);
  return [logs, filterArguments(options)].filter(Boolean).join(" ");
}

/** Paths as shell words. Those that get passed on go from here or from `~`, and there are none if one cannot. */
export function pathWords(paths: readonly string[], getsPassedOn: boolean): string[] | undefined {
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
