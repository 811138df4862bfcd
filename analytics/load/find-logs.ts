import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { constants, gunzipSync } from "node:zlib";
import { bytesAt, isGzip, withFile } from "../../hook/files.ts";
import { dataDirectories, isDirectory, namesIn } from "../../hook/log/find-data.ts";
import { InputError } from "../errors.ts";
import { type LogFile, STDIN } from "./log-file.ts";
import { nameSources } from "./name-sources.ts";
import { isLive, openLog } from "./open-log.ts";

export const LOG_NAME = /\.(jsonl|ndjson)(\.gz)?$|\.parquet$/i;
const OWN_LOG_NAME = /^decisions(\..+)?\.jsonl(\.gz)?$/;

/** Whether a file in a data directory is a part of the log that the hooks no longer write to. */
export const isSegment = (path: string): boolean => OWN_LOG_NAME.test(basename(path)) && !isLive(path);

/** Mail and editors give a log such names, but so are many other files named. Its start decides. */
const MAYBE_LOG_NAME = /\.(json|txt|log|gz)$|\.(jsonl|ndjson)\b/i;
const LOG_START = /^\W*\{.*"(decision|hook|scores|lens|schema_version)"\s*:/s;
const START_BYTES = 4096;

/** These may hold someone's logs, so the reader is to name them. */
const ARCHIVE_NAME = /\.(zip|tar|tar\.gz|tgz|7z|rar|bz2|xz|zst)$/i;

/** What a data directory holds beside its logs. */
const NOT_LOGS = /^(?:(?:labels|memory|catalog)(?:\.\d{8}T.+)?\.jsonl|cassettes|sessions|originals|node_modules)$/;

/** The files behind the arguments, in their order. With none, the logs of every jev plugin on this machine. */
export async function findLogs(patterns: readonly string[], env: NodeJS.ProcessEnv): Promise<LogFile[]> {
  const list = async () =>
    patterns.length > 0
      ? (await Promise.all(patterns.map(expand))).flat()
      : dataDirectories(env).flatMap(ownLogsIn).map(unnamed);
  const found = await list();
  const stats = found.map(({ path }) =>
    path === STDIN ? undefined : statSync(path, { bigint: true, throwIfNoEntry: false }),
  );
  // A rotation since the listing has moved the live log's records to a segment that it lacks.
  if (found.some(({ path }) => isLive(path)) && !isDeepStrictEqual(found, await list())) return findLogs(patterns, env);
  const sources = nameSources(found.map(({ path }) => path));
  return found.map(({ path, named }, index) => {
    const own = stats[index];
    if (path !== STDIN && !own) throw new InputError(`${path} is a broken link, or was just removed.`);
    const file = { path, inode: own?.ino, isPipe: !own?.isFile(), bytes: Number(own?.size ?? 0) };
    const format = !file.isPipe && startOf(file, 4).toString("latin1") === "PAR1" ? "parquet" : "empty";
    const counts = { records: 0, damaged: 0, damage: [], ignored: 0, loaded: 0 };
    return { ...file, format, source: sources[index] as string, ...counts, index, named };
  });
}

const unnamed = (path: string): { path: string; named: boolean } => ({ path, named: false });

async function expand(pattern: string): Promise<{ path: string; named: boolean }[]> {
  // A path that exists is never a pattern, whatever brackets it holds.
  if (pattern !== STDIN && isDirectory(pattern)) return logsUnder(pattern).map(unnamed);
  if (pattern === STDIN || existsSync(pattern)) return [{ path: pattern, named: true }];
  const { glob, isDynamicPattern } = await import("tinyglobby");
  if (!isDynamicPattern(pattern)) throw new InputError(`${pattern} does not exist.`);
  const matches = await glob(pattern, { onlyFiles: false, expandDirectories: false, absolute: isAbsolute(pattern) });
  const paths = matches.sort().flatMap((path) => (isDirectory(path) ? logsUnder(path) : [path]));
  if (paths.length === 0) throw new InputError(`No log file matches ${pattern}.`);
  return [...new Set(paths)].map(unnamed);
}

/** Sorted by name, a folder's dated segments come before its live `decisions.jsonl`. */
export function logsUnder(directory: string, visited = new Set<string>()): string[] {
  // Links to folders are followed, and may lead back.
  const real = realpathSync(directory);
  if (visited.has(real)) return [];
  visited.add(real);
  return namesIn(directory)
    .filter((name) => !name.startsWith(".") && !NOT_LOGS.test(name))
    .flatMap((name) => {
      const path = join(directory, name);
      return isDirectory(path) ? logsUnder(path, visited) : LOG_NAME.test(name) || mayHoldLogs(path) ? [path] : [];
    });
}

function ownLogsIn(directory: string): string[] {
  return namesIn(directory)
    .filter((name) => OWN_LOG_NAME.test(name))
    .map((name) => join(directory, name));
}

function mayHoldLogs(path: string): boolean {
  if (ARCHIVE_NAME.test(path)) return existsSync(path);
  if (!MAYBE_LOG_NAME.test(path) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  try {
    const start = startOf({ path }, START_BYTES);
    const text = isGzip(start) ? gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }) : start;
    // Without its zero bytes, UTF-16 matches too.
    return LOG_START.test(text.toString("latin1", 0, START_BYTES).replaceAll("\0", ""));
  } catch {
    // A file that cannot be read and does not bear a log's name is not ours to report.
    return false;
  }
}

function startOf(file: Pick<LogFile, "path" | "inode">, length: number): Buffer {
  return withFile(openLog(file), (descriptor) => bytesAt(descriptor, 0, length));
}
