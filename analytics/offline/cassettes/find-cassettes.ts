import { openSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { contentOf, startOf } from "../../../hook/cassette/content-of.ts";
import { isGzip, withFile } from "../../../hook/files.ts";
import { isDirectory } from "../../../hook/log/find-data.ts";
import { unlessItFails } from "../../../hook/unless-it-fails.ts";
import { UsageError } from "../../errors.ts";
import { findLogs, LOG_NAME } from "../../load/find-logs.ts";
import { STDIN } from "../../load/log-file.ts";

/** This much gzip holds a cassette's first field, and cannot unpack to more than a few megabytes. */
const ZIPPED_START_BYTES = 4096;

/**
 * The cassettes behind the arguments, or `undefined` when those are logs. Content decides. An empty cassette must not
 * pass, so with no content at all, only the name that the hooks give their log makes a log of a file.
 */
export async function findCassettes(patterns: readonly string[]): Promise<string[] | undefined> {
  if (patterns.length === 0) return undefined;
  const files = await findLogs(patterns, process.env);
  // What only might be a log, such as an archive, does not stand in the way of the cassettes beside it.
  const likely = files.filter(({ path, named }) => named || LOG_NAME.test(path) || kindOf(path) === "cassette");
  const found = (likely.length > 0 ? likely : files).map(({ path }) => path);
  const kinds = found.map(kindOf);
  const [cassette, log] = [found[kinds.indexOf("cassette")], found[kinds.indexOf("other")]];
  if (cassette && log) {
    throw new UsageError(`${cassette} is a cassette and ${log} is not. Replay cassettes and logs in separate runs.`);
  }
  if (log || (!cassette && found.some((path) => /^decisions\./.test(basename(path))))) return undefined;
  const paths = [...found, ...(await Promise.all(patterns.map(cassettesUnder))).flat()];
  return [...new Map(paths.map((path) => [resolve(path), path])).values()];
}

/** The search for logs passes over some names, such as `sessions/` and `catalog.jsonl`. CI must skip no cassette. */
async function cassettesUnder(folder: string): Promise<string[]> {
  if (!isDirectory(folder)) return [];
  const { glob } = await import("tinyglobby");
  const paths = (await glob("**", { cwd: folder, ignore: "**/node_modules" })).sort().map((name) => join(folder, name));
  return paths.filter((path) =>
    /^\ufeff?\s*\{\s*"cassette"\s*:/.test(textStartOf(path)?.toString("utf8", 0, 64) ?? ""),
  );
}

export function kindOf(path: string): ReturnType<typeof contentOf> {
  const start = textStartOf(path);
  return start ? contentOf(start) : "other";
}

function textStartOf(path: string): Buffer | undefined {
  // A pipe can be read only once.
  if (path === STDIN || !statSync(path).isFile()) return undefined;
  const start = withFile(openSync(path, "r"), startOf);
  if (!isGzip(start)) return start;
  // Whichever reader gets a damaged file names its damage.
  return unlessItFails(() =>
    gunzipSync(start.subarray(0, ZIPPED_START_BYTES), { finishFlush: constants.Z_SYNC_FLUSH }),
  );
}
