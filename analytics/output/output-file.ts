import {
  chmodSync,
  createReadStream,
  createWriteStream,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { errorCode, withFile } from "../../hook/files.ts";
import { InputError } from "../errors.ts";
import { AlreadyExists, checkOutput } from "./check-output.ts";
import type { OutputKind } from "./output-kinds.ts";
import { printStream } from "./print.ts";

const ENDINGS = ["SIGINT", "SIGTERM", "SIGHUP", "exit"] as const;

/**
 * The one writer of output files. It has `write` make a file or a folder in a hidden, private place beside `path`,
 * and gives it its name only when it is whole. A file that is replaced keeps its permissions, and a link stays a link.
 */
export async function writeOutput<Result>(
  path: string,
  kind: OutputKind,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  const destination = checkOutput(path, kind);
  const target = destination === "file" && existsSync(path) ? realpathSync(path) : resolve(path);
  let drafts: string | undefined;
  const discard = (): void => {
    if (drafts) rmSync(drafts, { recursive: true, force: true, maxRetries: 20, retryDelay: 10 });
  };
  // Ahead of the program's own listeners, which end the process.
  for (const ending of ENDINGS) process.prependOnceListener(ending as "exit", discard);
  try {
    const folder = destination === "file" ? dirname(target) : tmpdir();
    mkdirSync(folder, { recursive: true, mode: kind.isPublic ? 0o777 : 0o700 });
    drafts = mkdtempSync(join(folder, ".jev-report-"));
    const draft = join(drafts, "draft");
    const result = await write(draft);
    if (destination === "file") publish(draft, target, kind);
    else if (destination === "stdout") await printStream(createReadStream(draft));
    else await pipeline(createReadStream(draft), createWriteStream(path));
    return result;
  } catch (error) {
    throw explained(error as Error, destination === "stdout" ? "The output" : path);
  } finally {
    for (const ending of ENDINGS) process.off(ending, discard);
    discard();
  }
}

export function saveOutput(path: string, kind: OutputKind, content: string | Uint8Array): Promise<void> {
  return writeOutput(path, kind, async (draft) => writeFileSync(draft, content));
}

function publish(draft: string, target: string, kind: OutputKind): void {
  settle(draft, kind);
  // The work may have taken minutes.
  checkOutput(target, kind);
  if (existsSync(target)) chmodSync(draft, statSync(target).mode);
  if (kind.replaces) renameSync(draft, target);
  else publishAsNew(draft, target);
}

/** Some disks report that they are full only when a file is flushed. */
function settle(path: string, kind: OutputKind): void {
  const isFolder = statSync(path).isDirectory();
  if (!kind.isPublic) chmodSync(path, isFolder ? 0o700 : 0o600);
  if (isFolder) for (const name of readdirSync(path)) settle(join(path, name), kind);
  else withFile(openSync(path, "r+"), fsyncSync);
}

/** A link fails where a rename would replace. Folders, and files on a memory stick, cannot be linked. */
function publishAsNew(draft: string, target: string): void {
  try {
    linkSync(draft, target);
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw new AlreadyExists(target);
    renameSync(draft, target);
  }
}

/** The draft's name would mean nothing to the user. "IO Error" is DuckDB's word for a full disk and the like. */
function explained(error: Error, name: string): Error {
  const fromDuckDb = /IO Error: .*: ([^"\n]+)/.exec(error.message)?.[1];
  const cause = "syscall" in error ? error.message.split(", ")[0] : fromDuckDb;
  return cause ? new InputError(`${name} was not written: ${cause}.`) : error;
}
