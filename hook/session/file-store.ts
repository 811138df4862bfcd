import { truncateSync } from "node:fs";
import { join } from "node:path";
import { readIfPossible, replacePrivate } from "../files.ts";
import { objectIn } from "../json.ts";
import { appendLines, appendRecords } from "../log/append.ts";
import { LOG_FILE } from "../log/data-directory.ts";
import type { DecisionRecord } from "../log/record.ts";
import { succeeds } from "../unless-it-fails.ts";
import { withLock } from "./lock.ts";
import { newSessionState, parseSessionState, type SessionState } from "./session.ts";
import { sessionPath } from "./session-path.ts";
import type { Commit, SessionStore } from "./store.ts";

const UNLOGGED_LINES = 200;
const UNSAVED_SESSIONS = 8;

type Change<T> = (state: SessionState, clock: number) => Commit<T>;

/** A session's file: its state on the first line, then the records of that state which the log may not have yet. */
interface Saved {
  state: SessionState;
  unlogged: string[];
}

/** What the disk has refused, by path. With it the resident server keeps trips and limits until there is room again. */
const unsaved = new Map<string, Saved>();

/**
 * State and log change as one. The records are first saved with the state, then logged, then cut off the state's file.
 * Wherever a process dies, either nothing has happened or the session's next event finishes the job.
 */
export class FileStore implements SessionStore {
  /** Without an id there is no state: each event starts afresh. */
  constructor(
    private readonly directory: string,
    private readonly sessionId: string | undefined,
    private readonly onRefusal?: (error: unknown) => void,
  ) {}

  async read(): Promise<{ state: SessionState; clock: number }> {
    const id = this.sessionId;
    return { state: id ? load(sessionPath(this.directory, id, "state")).state : newSessionState(), clock: Date.now() };
  }

  async update<T>(change: Change<T>): Promise<T> {
    const id = this.sessionId;
    if (!id) {
      const { records, result } = change(newSessionState(), Date.now());
      this.#writes(() => appendRecords(this.directory, records));
      return result;
    }
    const path = sessionPath(this.directory, id, "state");
    for (;;) {
      let locked = false;
      const done = await withLock(sessionPath(this.directory, id, "lock"), (isHeld) => {
        locked = true;
        return this.#commit(path, change, isHeld);
      }).catch((error) => {
        if (locked) throw error;
        return this.#commit(path, change, () => true);
      });
      if (done) return done.result;
    }
  }

  append(record: DecisionRecord): void {
    this.#writes(() => appendRecords(this.directory, [record]));
  }

  #commit<T>(path: string, change: Change<T>, isHeld: () => boolean): { result: T } | undefined {
    const before = load(path);
    const { state, records, result } = change(before.state, Date.now());
    if (state === before.state && before.unlogged.length === 0) return { result };
    const lines = [...this.#missingFromLog(before.unlogged), ...records.map((record) => JSON.stringify(record))];
    const unlogged = lines.slice(-UNLOGGED_LINES);
    const head = `${JSON.stringify(state)}\n`;
    if (!isHeld()) return undefined;

    const saved = this.#writes(() => replacePrivate(path, head + unlogged.map((line) => `${line}\n`).join("")));
    const logged = this.#writes(() => appendLines(this.directory, unlogged));
    if (saved && logged && unlogged.length > 0 && isHeld()) succeeds(() => truncateSync(path, Buffer.byteLength(head)));
    unsaved.delete(path);
    if (!saved) unsaved.set(path, { state, unlogged: logged ? [] : unlogged });
    for (const oldest of [...unsaved.keys()].slice(0, -UNSAVED_SESSIONS)) unsaved.delete(oldest);
    return { result };
  }

  #writes(write: () => void): boolean {
    return succeeds(write, this.onRefusal);
  }

  /** A line that has meanwhile been rotated away is written twice. Readers count an id once. */
  #missingFromLog(lines: string[]): string[] {
    if (lines.length === 0) return lines;
    const log = readIfPossible(join(this.directory, LOG_FILE)) ?? "";
    return lines.filter((line) => !log.includes(line));
  }
}

function load(path: string): Saved {
  const [head = "", ...rest] = (readIfPossible(path) ?? "").split("\n");
  const state = parseSessionState(head);
  const remembered = unsaved.get(path);
  if (remembered && remembered.state.seq >= state.seq) return remembered;
  return { state, unlogged: rest.filter(isRecordLine) };
}

function isRecordLine(line: string): boolean {
  return line.startsWith('{"v":') && objectIn(line) !== undefined;
}
