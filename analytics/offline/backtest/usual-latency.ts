import { openSync } from "node:fs";
import { join } from "node:path";
import { lastBytes, withFile } from "../../../hook/files.ts";
import { objectIn } from "../../../hook/json.ts";
import { LOG_FILE } from "../../../hook/log/data-directory.ts";
import { dataDirectories } from "../../../hook/log/find-data.ts";
import { unlessItFails } from "../../../hook/unless-it-fails.ts";

const ASSUMED_MS = 300;
const RECENT_BYTES = 2 ** 20;

export interface Latency {
  ms: number;
  from: "log" | "assumed";
  /** The requests in the log that it is the median of. */
  requests: number;
}

/** How long Jev has lately taken to answer this machine's hooks. */
export function usualLatency(env: NodeJS.ProcessEnv): Latency {
  const lines = dataDirectories(env).flatMap((directory) => endOf(join(directory, LOG_FILE)).split("\n"));
  const times = lines.flatMap((line) => (line.includes('"latency_ms"') ? latencyIn(line) : []));
  if (times.length === 0) return { ms: ASSUMED_MS, from: "assumed", requests: 0 };
  return { ms: quantile(times, 0.5), from: "log", requests: times.length };
}

function latencyIn(line: string): number[] {
  const { latency_ms, memo, replayed, backtest, check, decision } = objectIn(line) ?? {};
  const wasWaitedFor = !memo && !replayed && !backtest && check !== "tool" && decision !== "error";
  return wasWaitedFor && Number.isFinite(latency_ms) ? [latency_ms as number] : [];
}

function endOf(path: string): string {
  return unlessItFails(() => withFile(openSync(path, "r"), (file) => lastBytes(file, RECENT_BYTES)))?.toString() ?? "";
}

/** By nearest rank, so it is a value that occurred. It is 0 of none. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((left, right) => left - right)[Math.ceil(share * values.length) - 1] ?? 0;
}
