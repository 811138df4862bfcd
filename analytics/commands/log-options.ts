import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import type { Input } from "../load/input.ts";
import type { LoadOptions, Logs } from "../load/load-logs.ts";
import { warn } from "../output/present.ts";
import { Progress } from "../output/progress.ts";
import { localPath, shownPath } from "../output/shown-path.ts";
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

/** The flags of every command that reads logs. */
export function addLogOptions(command: Command): Command {
  return command
    .optionsGroup("Choosing records:")
    .option("--since <when>", "from a date, a time, or an age such as 7d")
    .option("--until <when>", "up to then; a date includes its day")
    .option("--tz <zone>", "the zone of dates and local times (default: this machine's)")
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

/** The words that give another command the same records. Those that get passed on hold no path from outside here. */
export function logArguments(patterns: readonly string[], options: LogOptions, getsPassedOn = false): string {
  const paths = getsPassedOn
    ? patterns.map((pattern) => (shownPath(pattern) === pattern ? pattern : localPath(pattern)))
    : patterns;
  const logs = paths.map((path = "") => shellWord(/^-./.test(path) ? `./${path}` : path)).join(" ");
  // A shell has expanded the user's pattern, and two hundred names would bury the command.
  const named = paths.some((path) => path === undefined) || logs.length > 200 ? SAME_LOGS : logs;
  return [options.demo ? "--demo" : named, filterArguments(options)].filter(Boolean).join(" ");
}

/** The words that give another command the same filters. */
export function filterArguments(options: LogOptions): string {
  const filters = FILTERS.flatMap((name) => [options[name] ?? []].flat().flatMap((value) => [`--${name}`, value]));
  return [...filters, ...(options.withBacktest ? ["--with-backtest"] : [])].map(shellWord).join(" ");
}
