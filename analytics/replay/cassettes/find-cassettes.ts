import { closeSync, openSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { contentOf } from "../../../hook/cassette/content-of.ts";
import { UsageError } from "../../errors.ts";
import { findLogs } from "../../ingest/find-logs.ts";
import { STDIN } from "../../ingest/log-file.ts";

/**
 * The cassettes behind the arguments, or `undefined` when those are logs. Content decides. Where there is none, only
 * a log's own name makes a log of it, because a cassette that is empty must not pass.
 */
export async function findCassettes(patterns: readonly string[]): Promise<string[] | undefined> {
  if (patterns.length === 0) return undefined;
  const found = (await findLogs(patterns, process.env)).map(({ path }) => path);
  const paths = [...new Map(found.map((path) => [resolve(path), path])).values()];
  const kinds = paths.map(kindOf);
  const [cassette, log] = [paths[kinds.indexOf("cassette")], paths[kinds.indexOf("other")]];
  if (cassette && log) {
    throw new UsageError(`${cassette} is a cassette and ${log} is not. Replay cassettes and logs in separate runs.`);
  }
  if (cassette || log) return cassette ? paths : undefined;
  const namedAsCassettes =
    paths.length > 0
      ? !paths.some((path) => /decisions|log/i.test(basename(path)))
      : patterns.some((folder) => /cassette/i.test(basename(resolve(folder))));
  return namedAsCassettes ? paths : undefined;
}

export function kindOf(path: string): ReturnType<typeof contentOf> {
  // A pipe can be read only once.
  if (path === STDIN || !statSync(path).isFile()) return "other";
  const file = openSync(path, "r");
  try {
    return contentOf(file);
  } finally {
    closeSync(file);
  }
}
