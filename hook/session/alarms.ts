import { rmSync } from "node:fs";
import { join } from "node:path";
import { errorCode, readIfPossible, writePrivate } from "../files.ts";
import { namesIn } from "../log/find-data.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { sessionPath } from "./session-path.ts";

/** Something that weakens the protection, or the log that shows it. */
export interface Alarm {
  /** Alarms of one topic are told once. It is part of a file's name. */
  topic: string;
  /** What is wrong and what to do, already masked. */
  text: string;
  /** Worth breaking into a turn for. Any other waits for the turn's end, by when it may be settled. */
  isUrgent?: boolean;
}

const TOLD = ".told";

/** The files that the disk has refused, by path. With them the resident server still says each thing once. */
const unsaved = new Map<string, string>();

/**
 * A session's alarms, as one event sees them. Each is a file, and gets a second once it is told. Creating a file is
 * atomic, so parallel events and both hosts agree with no lock. They are not in the session's state, which goes into
 * cassettes and is out of reach in just the cases that raise an alarm.
 */
export class Alarms {
  readonly #folder: string;
  readonly #urgent = new Set<string>();

  constructor(directory: string, sessionId?: string) {
    this.#folder = sessionPath(directory, sessionId, "alarms");
  }

  /** While a topic stands, its first text is kept. */
  raise({ topic, text, isUrgent }: Alarm): void {
    this.#create(topic, text);
    if (isUrgent) this.#urgent.add(topic);
  }

  /** The topics that start like this are over, and are news again if they come back. True if one was never told. */
  settle(start: string): boolean {
    const names = this.#names().filter((each) => each.startsWith(start));
    for (const name of names) {
      const path = join(this.#folder, name);
      // A file that stays is only not told again.
      if (!unsaved.delete(path)) unlessItFails(() => rmSync(path, { force: true }));
    }
    return names.some((name) => !name.endsWith(TOLD) && !names.includes(name + TOLD));
  }

  standing(): Alarm[] {
    return this.#names().flatMap((topic) => {
      const path = join(this.#folder, topic);
      const text = !topic.endsWith(TOLD) && (unsaved.get(path) ?? readIfPossible(path));
      return text ? [{ topic, text }] : [];
    });
  }

  /** The message for the user, with what is due and untold: all of it between turns, or else what is urgent. */
  tell(isBetweenTurns: boolean): string | undefined {
    if (!isBetweenTurns && this.#urgent.size === 0) return undefined;
    const due = this.standing().filter(({ topic }) => isBetweenTurns || this.#urgent.has(topic));
    const news = due.filter(({ topic }) => this.#create(topic + TOLD, ""));
    return news.map(({ text }) => `[jev] ${text}`).join("\n") || undefined;
  }

  #names(): string[] {
    const start = join(this.#folder, "/");
    const inMemory = [...unsaved.keys()].flatMap((path) => (path.startsWith(start) ? path.slice(start.length) : []));
    return [...new Set([...(unlessItFails(() => namesIn(this.#folder)) ?? []), ...inMemory])];
  }

  /** False when it is there already. */
  #create(name: string, text: string): boolean {
    const path = join(this.#folder, name);
    if (unsaved.has(path)) return false;
    try {
      writePrivate(path, "wx", text);
    } catch (error) {
      if (errorCode(error) === "EEXIST") return false;
      unsaved.set(path, text);
    }
    return true;
  }
}
