import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { HookEvent } from "../claude-code/hook-event.ts";
import { readIfPossible, replacePrivate } from "../files.ts";
import type { Alarms } from "../session/alarms.ts";
import { sessionPath } from "../session/session-path.ts";
import { succeeds } from "../unless-it-fails.ts";
import { SERVER_ALARM } from "./alarm-wording.ts";

// A server that is off, dead or another plugin's cannot say so. So a turn's end goes to both hosts at once: the server
// leaves a mark, and a process looks for it.

const PATIENCE_MS = 2500;
const PAUSE_MS = 20;

const markOf = (directory: string, stop: HookEvent): string => sessionPath(directory, stop.session_id, "served");

/** Throws when the disk refuses. */
export function markServed(directory: string, stop: HookEvent): void {
  replacePrivate(markOf(directory, stop), stop.prompt_id ?? "");
}

export async function watchServer(directory: string, stop: HookEvent, alarms: Alarms): Promise<void> {
  const mark = markOf(directory, stop);
  const isMarked = (): boolean => readIfPossible(mark) === (stop.prompt_id ?? "");
  // A server that is known to be gone must not hold up every turn.
  const isKnown = alarms.standing().some(({ topic }) => topic === SERVER_ALARM.topic);
  const until = performance.now() + (isKnown ? 0 : PATIENCE_MS);
  while (!isMarked() && performance.now() < until) await sleep(PAUSE_MS);
  if (isMarked()) {
    rmSync(mark, { force: true });
    alarms.settle(SERVER_ALARM.topic);
  } else if (canWrite(`${mark}.trial`)) alarms.raise(SERVER_ALARM);
}

/** Where no mark can be left, its absence says nothing. The disk has an alarm of its own. */
function canWrite(path: string): boolean {
  return succeeds(() => {
    replacePrivate(path, "trial");
    rmSync(path);
  });
}
