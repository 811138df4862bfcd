import { chmodSync, linkSync, lstatSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { errorCode } from "../../hook/files.ts";
import { InputError } from "../errors.ts";

const ENDINGS = ["SIGINT", "SIGTERM", "SIGHUP", "exit"] as const;

export class AlreadyExists extends InputError {
  constructor(path: string) {
    super(`${path} exists already, and jev-report never overwrites. Choose another name, or delete it first.`);
  }
}

/** Worth calling before a long load. `writeNewFile` checks again at the end. */
export function requireFreePath(path: string): void {
  const folder = dirname(resolve(path));
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${path} cannot be written: there is no folder ${folder}.`);
  }
  if (lstatSync(resolve(path), { throwIfNoEntry: false })) throw new AlreadyExists(path);
}

/**
 * Has `write` make a file or a folder in a hidden, private place beside `path`, and gives it its name only when it
 * is whole. Only its owner can read it.
 */
export async function writeNewFile<Result>(path: string, write: (draft: string) => Promise<Result>): Promise<Result> {
  requireFreePath(path);
  const drafts = mkdtempSync(join(dirname(resolve(path)), ".jev-report-"));
  const discard = (): void => rmSync(drafts, { recursive: true, force: true, maxRetries: 20, retryDelay: 10 });
  // Ahead of the program's own listeners, which end the process.
  for (const ending of ENDINGS) process.prependOnceListener(ending as "exit", discard);
  try {
    const draft = join(drafts, "draft");
    const result = await write(draft);
    makePrivate(draft);
    publish(draft, path);
    return result;
  } catch (error) {
    // DuckDB's word for a full disk and the like.
    const cause = /^IO Error: (.*)/.exec((error as Error).message)?.[1];
    throw cause ? new InputError(`${path} was not written: ${cause}`) : error;
  } finally {
    for (const ending of ENDINGS) process.off(ending, discard);
    discard();
  }
}

function makePrivate(path: string): void {
  const isFolder = statSync(path).isDirectory();
  chmodSync(path, isFolder ? 0o700 : 0o600);
  if (isFolder) for (const name of readdirSync(path)) makePrivate(join(path, name));
}

/** A link fails where a rename would replace. Folders, and files on a memory stick, cannot be linked. */
function publish(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new AlreadyExists(path);
    requireFreePath(path);
    renameSync(draft, path);
  }
}
