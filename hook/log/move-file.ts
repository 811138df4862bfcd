import { existsSync, lstatSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { errorCode, replacePrivate } from "../files.ts";

/** A writer that opened a file just before it was renamed has long finished by then. */
const SETTLED_MS = 60_000;

/**
 * Moves a file that no writer will open again, though one may still have it open. It takes the `wanted` path if that is
 * free, and else `spare`, which must be this file's alone. Wherever the move is cut short, calling again finishes it.
 */
export function moveFile(from: string, wanted: string, spare: string, now: number): void {
  const to = existsSync(wanted) ? spare : wanted;
  try {
    // A relative link would lead nowhere from its new place.
    if (!lstatSync(from).isSymbolicLink()) {
      renameSync(from, to);
      return;
    }
  } catch (error) {
    if (errorCode(error) !== "EXDEV") throw error;
  }
  // A late write does not follow a copy as it follows a rename, so the original stays until none can come.
  const bytes = readFileSync(from);
  if (![wanted, spare].some((path) => startsWith(path, bytes))) replacePrivate(to, bytes, { flush: true });
  if (now - lstatSync(from).ctimeMs > SETTLED_MS && statSync(from).size === bytes.length) rmSync(from);
}

function startsWith(path: string, bytes: Buffer): boolean {
  return existsSync(path) && bytes.equals(readFileSync(path).subarray(0, bytes.length));
}
