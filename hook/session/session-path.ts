import { join } from "node:path";

export function sessionsDirectory(dataDirectory: string): string {
  return join(dataDirectory, "sessions");
}

/** An id comes from outside, so anything that could mean something in a path is spelled out. */
export function fileNameOf(sessionId = "no-session"): string {
  return sessionId.replace(/[^\w-]/g, (unit) => `%${unit.charCodeAt(0).toString(16)}%`);
}

export function sessionPath(
  dataDirectory: string,
  sessionId: string | undefined,
  ending: "state" | "lock" | "off" | "fork" | "seen" | "alarms" | "served",
): string {
  return join(sessionsDirectory(dataDirectory), `${fileNameOf(sessionId)}.${ending}`);
}
