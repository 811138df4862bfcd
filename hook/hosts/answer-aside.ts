import { execFile } from "node:child_process";
import { join } from "node:path";
import { EVENT_BYTES } from "../claude-code/limits.ts";

const TIMEOUT_MS = 30_000;

/** Has a process of its own answer an event, so that the server is free meanwhile. Rejects if it never read the event. */
export function answerAside(payload: unknown): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { maxBuffer: 2 * EVENT_BYTES, timeout: TIMEOUT_MS, windowsHide: true };
    const child = execFile(process.execPath, [join(import.meta.dirname, "hook.cjs")], options, (error, reply) => {
      // With its script gone or broken it still ends with status 0, but leaves more unread than a pipe holds.
      if (error ? error.killed : child.stdin?.writableFinished) resolve(reply);
      else reject(error);
    });
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  });
}
