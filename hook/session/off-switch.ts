import { existsSync, rmSync } from "node:fs";
import { replacePrivate } from "../files.ts";
import { sessionPath } from "./session-path.ts";

/** A file of its own, so that it needs no lock and outlives a damaged state. Throws when it cannot be written. */
export function setSessionOff(dataDirectory: string, sessionId: string, off: boolean): void {
  const path = sessionPath(dataDirectory, sessionId, "off");
  if (off) replacePrivate(path, "");
  else rmSync(path, { force: true });
}

export function isSessionOff(dataDirectory: string, sessionId: string): boolean {
  return existsSync(sessionPath(dataDirectory, sessionId, "off"));
}
