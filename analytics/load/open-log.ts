import { closeSync, fstatSync, openSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode } from "../../hook/files.ts";
import { LOG_FILE } from "../../hook/log/data-directory.ts";
import { namesIn } from "../../hook/log/find-data.ts";
import { InputError } from "../errors.ts";
import type { LogFile } from "./log-file.ts";

export const isLive = (path: string): boolean => basename(path) === LOG_FILE;

/** Gives a descriptor. A live log that the hooks have rotated since it was found is followed to its new name. */
export function openLog({ path, inode }: Pick<LogFile, "path" | "inode">): number {
  const current = openIfThere(path);
  const isRotated = isLive(path) && (current === undefined || fstatSync(current, { bigint: true }).ino !== inode);
  const segment = isRotated ? openSegment(dirname(path), inode) : undefined;
  if (segment !== undefined && current !== undefined) closeSync(current);
  const descriptor = segment ?? current;
  if (descriptor !== undefined) return descriptor;
  throw new InputError(`${path} was moved or removed while the logs were being read. Run the command again.`);
}

function openSegment(folder: string, inode: LogFile["inode"]): number | undefined {
  const paths = namesIn(folder).map((name) => join(folder, name));
  const segment = paths.findLast((path) => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino === inode);
  return segment === undefined ? undefined : openIfThere(segment);
}

function openIfThere(path: string): number | undefined {
  try {
    return openSync(path, "r");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
