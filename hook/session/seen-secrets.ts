import { closeSync, writeSync } from "node:fs";
import { openPrivate, readIfPossible } from "../files.ts";
import { hashOf, type KnownValue, knownValueMasker } from "../redact/known-values.ts";
import { mapTexts } from "../redact/map-texts.ts";
import { LocalKey } from "./local-key.ts";
import { sessionPath } from "./session-path.ts";

const MOST_VALUES = 128;
/** Checks open these. */
const PATH_MEMBER = /^(?:file_path|notebook_path|persistedOutputPath)$/;
const LINE = /^(\d{1,3}) (-?\d{1,10}) ([a-z-]{1,40}) (\w{1,20})$/gm;

/**
 * The values that a session has masked, each as a length, a 32-bit hash, a kind and the salt with which the local key
 * hides that hash. They have a file of their own, since the session's state goes into cassettes. Lines are only
 * appended, so parallel events need no lock.
 */
export class SeenSecrets {
  readonly #path: string;
  readonly #key: LocalKey;
  readonly #base: number;
  readonly #known: KnownValue[];

  constructor(directory: string, sessionId = "no-session") {
    this.#path = sessionPath(directory, sessionId, "seen");
    this.#key = new LocalKey(directory);
    // A base of the form 8n + 5 has the longest period.
    this.#base = (hashOf(sessionId, 0x9e3779b5) << 3) | 5;
    const lines = [...(readIfPossible(this.#path) ?? "").matchAll(LINE)].slice(-MOST_VALUES);
    this.#known = lines.map(([, length, hash, kind = "", salt = ""]) => [
      Number(length),
      Number(hash) ^ this.#pad(salt),
      kind,
    ]);
  }

  /** When the disk refuses, the values are still known for this event. */
  add(found: ReadonlyMap<string, string>): void {
    const fresh = [...found]
      .map(([value, kind]): KnownValue => [value.length, hashOf(value, this.#base), kind])
      .filter(([, hash]) => !this.#known.some((known) => known[1] === hash));
    if (fresh.length === 0) return;
    this.#known.push(...fresh);
    try {
      const file = openPrivate(this.#path, "a");
      try {
        writeSync(file, fresh.map((value) => this.#lineOf(value)).join(""));
      } finally {
        closeSync(file);
      }
    } catch {
      // The host tells the user when the data directory cannot be written.
    }
  }

  #lineOf([length, hash, kind]: KnownValue): string {
    const salt = Math.random().toString(36).slice(2, 14);
    return `${length} ${hash ^ this.#pad(salt)} ${kind} ${salt}\n`;
  }

  /** The search needs a hash that rolls, and such a hash cannot take a key itself. */
  #pad(salt: string): number {
    return Number.parseInt(this.#key.hash(salt).slice(0, 8), 16);
  }

  /** Plain data without the known values: the same object while there are none. */
  mask<T>(data: T): T {
    if (this.#known.length === 0) return data;
    const masker = knownValueMasker(this.#known, this.#base);
    return mapTexts(data, (text, name) => (PATH_MEMBER.test(name) ? text : masker(text)));
  }
}
