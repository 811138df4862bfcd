import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { dataDirectories, isDirectory, namesIn } from "../../hook/log/find-data.ts";
import { InputError } from "../errors.ts";
import { type LogFile, STDIN, sourceOf } from "./log-file.ts";

const LOG_NAME = /\.(jsonl|ndjson)(\.gz)?$|\.parquet$/i;
const OWN_LOG_NAME = /^decisions(\..+)?\.jsonl(\.gz)?$/;

/** What a data directory holds beside its logs. */
const NOT_LOGS = /^(?:(?:labels|memory|catalog)(?:\.\d{8}T.+)?\.jsonl|cassettes|sessions|node_modules)$/;

/** The files behind the arguments, in their order. With none, the logs of every jev plugin on this machine. */
export async function findLogs(patterns: readonly string[], env: NodeJS.ProcessEnv): Promise<LogFile[]> {
  const found =
    patterns.length > 0
      ? (await Promise.all(patterns.map(expand))).flat()
      : dataDirectories(env).flatMap(ownLogsIn).map(unnamed);
  return found.map(({ path, named }, index) => {
    if (path !== STDIN && !existsSync(path)) throw new InputError(`${path} is a broken link, or was just removed.`);
    const stats = path === STDIN ? undefined : statSync(path);
    // A pipe can be read only once, so only a regular file is looked into.
    const format = stats?.isFile() && isParquet(path) ? "parquet" : "empty";
    const counts = { records: 0, damaged: 0, damage: [], ignored: 0, loaded: 0 };
    return { path, format, source: sourceOf(path), ...counts, index, named, bytes: stats?.size ?? 0 };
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
function logsUnder(directory: string, visited = new Set<string>()): string[] {
  // Links to folders are followed, and may lead back.
  const real = realpathSync(directory);
  if (visited.has(real)) return [];
  visited.add(real);
  return namesIn(directory)
    .filter((name) => !name.startsWith(".") && !NOT_LOGS.test(name))
    .flatMap((name) => {
      const path = join(directory, name);
      return isDirectory(path) ? logsUnder(path, visited) : LOG_NAME.test(name) ? [path] : [];
    });
}

function ownLogsIn(directory: string): string[] {
  return namesIn(directory)
    .filter((name) => OWN_LOG_NAME.test(name))
    .map((name) => join(directory, name));
}

function isParquet(path: string): boolean {
  const magic = Buffer.alloc(4);
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, magic, 0, magic.length, 0);
  } finally {
    closeSync(descriptor);
  }
  return magic.toString("latin1") === "PAR1";
}
