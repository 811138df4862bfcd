import { join } from "node:path";
import type { Provenance } from "../../../hook/cassette/entry.ts";
import { requestKey } from "../../../hook/cassette/request-key.ts";
import { readIfPossible, writePrivate } from "../../../hook/files.ts";
import type { JevReply, JevRequest } from "../../../hook/jev/decision-model.ts";
import { isObject, objectIn } from "../../../hook/json.ts";
import { LocalKey } from "../../../hook/session/local-key.ts";

export interface StoredAnswer {
  from: Provenance;
  reply: JevReply;
}

/** Where the answers are, as plain data that another thread can be given. */
export interface AnswersPlace {
  directory: string;
  /** Use only the answers from this kind of server. */
  only?: Provenance;
}

const KEY_FILE = "answers.key";
const ANSWERS_FILE = "answers.v1";
/** A hash, then `session`, or the kind of server and its reply. A line that a crash cut short does not match. */
const LINE = /^([0-9a-f]{32}) (session|live|gateway|scripted)(?: (\{.*\}))?$/gm;

/** Jev's answers to offline runs, under a keyed hash of each request. The file holds numbers and no text of the user's. */
export class StoredAnswers {
  readonly #path: string;
  readonly #key: LocalKey;
  readonly #kept = new Map<string, { from: Provenance; json: string }>();
  readonly #sessions = new Set<string>();

  /** Writes nothing. */
  constructor({ directory, only }: AnswersPlace) {
    this.#path = join(directory, ANSWERS_FILE);
    this.#key = new LocalKey(directory, KEY_FILE);
    for (const [, hash = "", from, json] of (readIfPossible(this.#path) ?? "").matchAll(LINE)) {
      if (from === "session") this.#sessions.add(hash);
      else if (json && (!only || from === only)) this.#kept.set(hash, { from: from as Provenance, json });
    }
  }

  /** `request` is masked, as it would be sent. */
  find(request: JevRequest): { key: string; answer?: StoredAnswer } {
    const key = requestKey(request);
    const kept = this.#kept.size > 0 ? this.#kept.get(this.#hash(key)) : undefined;
    const reply = kept && parseReply(kept.json, request);
    return { key, answer: reply && { from: kept.from, reply } };
  }

  /** Whether Jev was ever asked about this session. Looking for answers in any other would be wasted work. */
  covers(sessionId: string): boolean {
    return this.#sessions.size > 0 && this.#sessions.has(this.#hash(sessionId));
  }

  addSessions(ids: readonly string[]): void {
    this.#append(ids.filter((id) => !this.covers(id)).map((id) => `${this.#hash(id)} session`));
  }

  /** It is on disk when this returns. */
  add(key: string, { from, reply }: StoredAnswer): void {
    const json = JSON.stringify(reply);
    this.#append([`${this.#hash(key)} ${from} ${json}`]);
    this.#kept.set(this.#hash(key), { from, json });
  }

  #hash(text: string): string {
    return this.#key.hash(text).slice(0, 32);
  }

  #append(lines: string[]): void {
    // The line end comes first, to close whatever a crash left open.
    writePrivate(this.#path, "a", lines.map((line) => `\n${line}`).join(""));
  }
}

function parseReply(json: string, { questions }: JevRequest): JevReply | undefined {
  const reply = objectIn(json) as JevReply | undefined;
  return Object.keys(questions).every((id) => isObject(reply?.answers?.[id])) ? reply : undefined;
}
