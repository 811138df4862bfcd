import { existsSync } from "node:fs";
import { readIfPossible, writePrivate } from "../files.ts";
import type { KnownValue } from "../redact/known-values.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { KnownSecrets, MOST_VALUES } from "./known-secrets.ts";
import { LocalKey } from "./local-key.ts";
import { sessionPath } from "./session-path.ts";

const LINE = /^(\d{1,3}) (-?\d{1,10}) ([a-z-]{1,40}) (\w{1,20})$/gm;

/**
 * The values that a session has masked, each as a length, a 32-bit hash, a kind and the salt with which the local key
 * hides that hash. They have a file of their own, since the session's state goes into cassettes. Lines are only
 * appended, so parallel events need no lock.
 */
export class SeenSecrets extends KnownSecrets {
  readonly #path: string;
  readonly #key: LocalKey;

  constructor(directory: string, sessionId?: string) {
    const key = new LocalKey(directory);
    // The same for every session, so that a fork can take over its original's lines.
    super(() => key.hash("seed of the known values"));
    this.#path = sessionPath(directory, sessionId, "seen");
    this.#key = key;
    // Most sessions have no such file, and a read that fails costs each event more than a look.
    const text = existsSync(this.#path) ? readIfPossible(this.#path) : undefined;
    const lines = [...(text ?? "").matchAll(LINE)].slice(-MOST_VALUES);
    this.known = lines.map(([, length, hash, kind = "", salt = ""]) => [
      Number(length),
      Number(hash) ^ this.#pad(salt),
      kind,
    ]);
  }

  /** When the disk refuses, the values are still known for this event. */
  override add(found: ReadonlyMap<string, string>): KnownValue[] {
    const fresh = super.add(found);
    if (fresh.length === 0) return fresh;
    // The host tells the user when the data directory cannot be written.
    unlessItFails(() => writePrivate(this.#path, "a", fresh.map((value) => this.#lineOf(value)).join("")));
    return fresh;
  }

  /** Takes over the values of other sessions, for the events to come. Where there are too many, the last ones count. */
  static inherit(directory: string, sessionId: string, from: readonly string[]): void {
    const lines = from.map((other) => readIfPossible(sessionPath(directory, other, "seen")) ?? "").join("");
    if (lines) writePrivate(sessionPath(directory, sessionId, "seen"), "a", lines);
  }

  #lineOf([length, hash, kind]: KnownValue): string {
    const salt = Math.random().toString(36).slice(2, 14);
    return `${length} ${hash ^ this.#pad(salt)} ${kind} ${salt}\n`;
  }

  /** The search needs a hash that rolls, and such a hash cannot take a key itself. */
  #pad(salt: string): number {
    return Number.parseInt(this.#key.hash(salt).slice(0, 8), 16);
  }
}
