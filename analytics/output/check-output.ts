import { accessSync, constants, existsSync, fstatSync, lstatSync, type Stats, statSync } from "node:fs";
import { dirname } from "node:path";
import { isDirectory } from "../../hook/log/find-data.ts";
import { InputError, UsageError } from "../errors.ts";
import { STDIN } from "../load/log-file.ts";
import type { OutputKind } from "./output-kinds.ts";
import { STDOUT } from "./print.ts";

/** A device or a pipe is written to as it is. Only a file is drafted beside its place and then put there. */
export type Destination = "stdout" | "device" | "file";

export class AlreadyExists extends InputError {
  constructor(path: string) {
    super(
      `${path} exists already, and -o never replaces a file here. The new file's name comes right after -o, ` +
        "before any logs. Choose another name, or delete that file first.",
    );
  }
}

/** Refuses a path that could not be written, or only at a loss. Commands call it before their work starts. */
export function checkOutput(path: string, kind: OutputKind, inputs: readonly string[] = []): Destination {
  if (path === "") throw new UsageError(`${kind.flag} needs a file's name.`);
  if (path === "-") return "stdout";
  if (!existsSync(path)) {
    if (lstatSync(path, { throwIfNoEntry: false })) throw new InputError(`${path} is a broken link.`);
    checkFolder(path, kind);
    return "file";
  }
  const stats = statSync(path);
  if (stats.isFile() && inputs.some((input) => isSameFile(statsOfInput(input), stats))) {
    throw refusal(path, kind, "is one of the files to read");
  }
  const isStdout = isSameFile(fstatSync(STDOUT), stats);
  if (isStdout && (stats.size === 0 || path.startsWith("/dev/"))) return "stdout";
  if (stats.isCharacterDevice() || stats.isFIFO()) return "device";
  if (!kind.replaces) throw new AlreadyExists(path);
  const objection = stats.isFile() ? kind.replaces.objection(path) : "is no plain file";
  if (objection) throw refusal(path, kind, objection);
  requireAccess(path, path);
  checkFolder(path, kind);
  return "file";
}

/** The usual cause is a forgotten name: in `--html team/*.jsonl`, the shell hands the first log to the option. */
function refusal(path: string, { flag, replaces }: OutputKind, reason: string): Error {
  if (!replaces) return new AlreadyExists(path);
  return new (replaces.isRead ? InputError : UsageError)(
    `${flag} would overwrite ${path}, which ${reason}. It stays as it is. ` +
      `Name the file to write right after ${flag}, before the files to read: ${flag} ${replaces.example}`,
  );
}

function checkFolder(path: string, { makesFolders }: OutputKind): void {
  let folder = dirname(path);
  while (makesFolders && !existsSync(folder)) folder = dirname(folder);
  if (!isDirectory(folder)) {
    throw new InputError(`${path} cannot be written: there is no folder ${folder}.`);
  }
  requireAccess(folder, path);
}

function requireAccess(place: string, path: string): void {
  try {
    accessSync(place, constants.W_OK);
  } catch {
    throw new InputError(`${path} cannot be written: ${place === path ? "it" : `the folder ${place}`} is read-only.`);
  }
}

function statsOfInput(path: string): Stats | undefined {
  if (path === STDIN) return fstatSync(0);
  return existsSync(path) ? statSync(path) : undefined;
}

/** By identity, so that no link or other spelling hides it. */
function isSameFile(left: Stats | undefined, right: Stats): boolean {
  return left?.dev === right.dev && left.ino === right.ino;
}
