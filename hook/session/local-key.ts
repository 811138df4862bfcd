import { join, resolve } from "node:path";
import { readIfPossible, writePrivate } from "../files.ts";
import { loadBuiltin } from "../load-builtin.ts";
import { unlessItFails } from "../unless-it-fails.ts";

const KEY_FILE = "sessions.key";
const KEY = /[\da-f]{64}/;

/** The key of the hashes in `sessions/`. It lies outside that folder, so a copy of the folder confirms no guess. */
export class LocalKey {
  readonly #path: string;
  #crypto: typeof import("node:crypto") | undefined;
  #key: string | undefined;

  constructor(directory: string, file = KEY_FILE) {
    this.#path = join(resolve(directory), file);
  }

  /** In hexadecimal. A skipped call seldom gets here, and so loads neither the key nor `node:crypto`. */
  hash(text: string): string {
    this.#crypto ??= loadBuiltin("node:crypto");
    this.#key ??= this.#saved() ?? this.#save(this.#crypto.randomBytes(32).toString("hex"));
    return this.#crypto.createHmac("sha256", this.#key).update(text).digest("hex");
  }

  #saved(): string | undefined {
    return KEY.exec(readIfPossible(this.#path) ?? "")?.[0];
  }

  /** Parallel events may each append a key, and all of them then use the first. */
  #save(key: string): string {
    // Unsaved, the key lasts one event. The host tells the user when the data directory cannot be written.
    unlessItFails(() => writePrivate(this.#path, "a", `\n${key}`));
    return this.#saved() ?? key;
  }
}
