import { dataDirectory } from "../../hook/log/data-directory.ts";
import type { Options } from "../../hook/options/load-options.ts";
import { backtest, type Played } from "../offline/backtest/backtest.ts";
import type { Job } from "../offline/backtest/play-session.ts";
import { findTasks, warnOfInput } from "../offline/backtest/run-backtest.ts";
import { usualLatency } from "../offline/backtest/usual-latency.ts";

/** Plays the transcripts through the gate, under the settings in force, or as `job` changes them. Nothing is sent. */
export async function playPast(
  patterns: readonly string[],
  options: Options,
  more: Partial<Job> = {},
): Promise<Played> {
  const { settings, policyFile, apiKey } = options;
  const job = {
    settings,
    policyFile,
    apiKey,
    answers: { directory: dataDirectory(process.env) },
    period: {},
    gateOnly: true,
    ...more,
  };
  const played = await backtest(findTasks(patterns, job), job, usualLatency(process.env));
  warnOfInput(played.backtest, [], played.projects);
  return played;
}
