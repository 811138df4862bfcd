import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { UsageError } from "../errors.ts";
import type { LoadOptions, Logs } from "../load/load-logs.ts";
import { damageWarnings } from "../output/damage-warnings.ts";
import { warn } from "../output/present.ts";
import { Progress } from "../output/progress.ts";
import type { LogOptions } from "./log-options.ts";

/** The build copies fixtures/demo there, so that the plugin has it too. */
const DEMO_DIRECTORY = fileURLToPath(new URL("../demo", import.meta.url));

/** A run that spreads a fraction of a second over many small functions ends before inlining them has paid for itself. */
export function favourShortRun(): void {
  setFlagsFromString("--no-turbo-inlining");
}

/** Loads the logs with progress and warnings on stderr, and closes them once `use` is done. */
export async function withLogs<Result>(
  patterns: readonly string[],
  options: LogOptions & Pick<LoadOptions, "withText">,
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
  const inAll = `${logs.input.damaged} damaged lines were left out in all. "jev-report --json" lists them.`;
  for (const warning of damageWarnings(logs.input.files, inAll)) warn(warning);
  try {
    return await use(logs);
  } finally {
    await logs.table.close();
  }
}
