import { closeSync, existsSync, fstatSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { replacePrivate } from "../files.ts";

/** V8 compiles a function when it first runs, so a cache is renewed now and then to take in those of other events. */
const RENEW_CHANCE = 1 / 10;

export const codeCacheDirectory = (dataDirectory: string): string => join(dataDirectory, "code-cache");

/** Compiled code from earlier runs. Compiling is half of a hook process's time, and Node 20 has no cache of its own. */
export class CodeCache {
  readonly #renewals: (() => void)[] = [];

  /** `build` changes with the source, of which V8 itself compares only the length. */
  constructor(
    private readonly directory: string,
    private readonly build: string,
  ) {}

  compile(source: string, name: string): Script {
    const path = join(this.directory, `${name}.${this.build}.${process.version}.${process.arch}`);
    const cachedData = readCache(path);
    const script = new Script(source, { filename: name, cachedData });
    const usedBytes = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0);
    if (usedBytes === 0 || Math.random() < RENEW_CHANCE) {
      this.#renewals.push(() => {
        const data = script.createCachedData();
        if (data.length > usedBytes) replacePrivate(path, Buffer.concat([data, data]));
      });
    }
    return script;
  }

  /** Call it last. Hooks that are switched off have made no data directory, and neither does this. */
  save(): void {
    try {
      if (existsSync(dirname(this.directory))) for (const renew of this.#renewals) renew();
    } catch {
      // Without a cache the next run is only slower.
    }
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
