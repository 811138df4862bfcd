import { recordedWorld } from "../../hook/cassette/recorded-world.ts";
import { dataDirectory } from "../../hook/log/data-directory.ts";
import type { Options } from "../../hook/options/load-options.ts";
import type { Machine } from "../../hook/rules/machine.ts";
import { backtest, type Played } from "../offline/backtest/backtest.ts";
import type { Job } from "../offline/backtest/play-session.ts";
import { findTasks, warnOfInput } from "../offline/backtest/run-backtest.ts";
import type { GatedCall } from "../offline/backtest/tally.ts";
import { usualLatency } from "../offline/backtest/usual-latency.ts";

/** Plays the transcripts under the settings in force, or as `job` changes them. Nothing is sent. */
export async function playPast(patterns: readonly string[], options: Options, more: Partial<Job>): Promise<Played> {
  const { settings, policyFile, apiKey } = options;
  const job = { settings, policyFile, apiKey, answers: { directory: dataDirectory(process.env) }, period: {}, ...more };
  const played = await backtest(findTasks(patterns, job), job, usualLatency(process.env));
  warnOfInput(played.backtest, [], played.projects);
  return played;
}

export const machineOf = ({ place }: Pick<GatedCall, "place">): Machine => recordedWorld({ machine: place }).machine;
