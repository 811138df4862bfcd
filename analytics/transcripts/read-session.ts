import { lstatSync } from "node:fs";
import { join, win32 } from "node:path";
import { recordedWorld } from "../../hook/cassette/recorded-world.ts";
import { EVENT_BYTES } from "../../hook/claude-code/limits.ts";
import { DIALOG_TOOLS, SCHEDULING_TOOLS } from "../../hook/claude-code/tool-names.ts";
import { readIfPossible } from "../../hook/files.ts";
import type { Machine } from "../../hook/rules/machine.ts";
import type { SessionFiles } from "./find-sessions.ts";
import { membersIn } from "./line.ts";
import type { ReadingListener } from "./read-lines.ts";
import { EventRebuilder, type PastEvent } from "./rebuild-events.ts";
import { identityOf, sessionLines } from "./session-lines.ts";

/** How many events may wait behind a call whose result has not come yet. */
const MOST_HELD = 200;

export interface SessionReading extends ReadingListener {
  /** Lines that belong to an earlier session, by their identities. A fork begins with such copies. */
  copied?: ReadonlySet<string>;
  /** Gets the identity of every line that is read. */
  identities?: Set<string>;
  onDuplicate?(): void;
}

/**
 * The one reader of transcripts: a session's hook events in order, its subagents' included, with each line read once.
 * It also gives the calls that no hook saw, whose fate is `never offered`.
 */
export function* readSession(session: SessionFiles, reading: SessionReading = {}): Generator<PastEvent> {
  const { copied, identities = new Set() } = reading;
  const rebuilder = new EventRebuilder(session.id);
  const { events } = rebuilder;
  const original = new EventRebuilder(session.id);
  for (const line of sessionLines(session, reading)) {
    const identity = identityOf(line);
    if (identity && (identities.has(identity) || copied?.has(identity))) {
      if (copied?.has(identity)) {
        rebuilder.source = "fork";
        original.read(line);
        events.push(...original.events.splice(0).map(asInherited));
        if (membersIn(line.members.attachment).type === "environment") rebuilder.read(line);
      }
      reading.onDuplicate?.();
      continue;
    }
    if (identity) identities.add(identity);
    rebuilder.read(line);
    // Only a later line tells whether a hook saw a call, and what a command stood for.
    while (events.length > MOST_HELD || (events.length > 1 && events[0]?.call?.fate !== "unknown")) {
      yield events.shift() as PastEvent;
    }
  }
  rebuilder.finish();
  yield* events;
}

/** The inherited events that a fork's checks hear: the user's requests, and what tells a timer's from them. */
export function isRemembered({ payload: { hook_event_name }, call }: PastEvent): boolean {
  if (hook_event_name !== "PostToolUse") return hook_event_name === "UserPromptSubmit";
  return [...DIALOG_TOOLS, ...SCHEDULING_TOOLS].includes(call?.tool ?? "");
}

/** In place, since a command's body is filled in later. */
const asInherited = (event: PastEvent): PastEvent => Object.assign(event, { isInherited: true });

/** The whole of a long output. Its path is only data, so no more than the name is taken from it. */
export function readToolResult({ folder }: SessionFiles, path: string): string | undefined {
  if (win32.basename(win32.dirname(path)) !== "tool-results") return undefined;
  const own = join(folder, "tool-results", win32.basename(path));
  try {
    const file = lstatSync(own);
    const isInside = lstatSync(join(folder, "tool-results")).isDirectory() && file.isFile();
    return isInside && file.size <= EVENT_BYTES ? readIfPossible(own) : undefined;
  } catch {
    return undefined;
  }
}

/** The machine that an event happened on, as far as its transcript tells. */
export const machineAt = ({ place, payload }: PastEvent): Machine =>
  recordedWorld({ machine: { ...place, cwd: payload.cwd } }).machine;
