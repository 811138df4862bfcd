import { closeSync, existsSync, fstatSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { replacePrivate } from "../files.ts";

/** V8 compiles a function when it first runs, so a cache is renewed now and then to take in those of other calls. */
const RENEW_CHANCE = 1 / 10;

export const codeCacheDirectory = (dataDirectory: string): string => join(dataDirectory, "code-cache");

/** Compiling is half of a hook process's time. This takes compiled code from `path`, and leaves it there on exit. */
export function compileCached(source: string, filename: string, path: string): Script {
  const cachedData = readCache(path);
  const script = new Script(source, { filename, cachedData });
  const usedBytes = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0);
  if (usedBytes === 0 || Math.random() < RENEW_CHANCE) process.on("exit", () => saveCache(script, path, usedBytes));
  return script;
}

function saveCache(script: Script, path: string, usedBytes: number): void {
  // Hooks that are switched off have made no data directory, and neither does this.
  if (!existsSync(dirname(dirname(path)))) return;
  try {
    const data = script.createCachedData();
    if (data.length > usedBytes) replacePrivate(path, Buffer.concat([data, data]));
  } catch {
    // Without a cache the next run is only slower.
  }
}

/**
 * V8 runs a cache unchecked, so it must be the user's own and whole. The file holds it twice, because comparing two
 * copies takes less time than loading a library for a checksum.
 */
function readCache(path: string): Buffer | undefined {
  try {
    const file = openSync(path, "r");
    const { uid, mode } = fstatSync(file);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    const both = readFileSync(file);
    closeSync(file);
    const data = both.subarray(0, both.length / 2);
    return isPrivate && data.equals(both.subarray(data.length)) ? data : undefined;
  } catch {
    return undefined;
  }
}
