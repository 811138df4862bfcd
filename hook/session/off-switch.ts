import { existsSync, rmSync } from "node:fs";
import { replacePrivate } from "../files.ts";
import { sessionPath } from "./session-path.ts";

/** In the mark of a new fork: the user has switched it, which counts for more than its original's switch. */
export const SWITCHED = "switched";

/** A file of its own, so that it needs no lock and outlives a damaged state. Throws when it cannot be written. */
export function setSessionOff(dataDirectory: string, sessionId: string, off: boolean): void {
  const path = sessionPath(dataDirectory, sessionId, "off");
  if (off) replacePrivate(path, "");
  else rmSync(path, { force: true });
  const fork = sessionPath(dataDirectory, sessionId, "fork");
  if (existsSync(fork)) replacePrivate(fork, SWITCHED);
}

export function isSessionOff(dataDirectory: string, sessionId: string | undefined): boolean {
  return Boolean(sessionId) && existsSync(sessionPath(dataDirectory, sessionId, "off"));
}
