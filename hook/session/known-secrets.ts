import { hashOf, type KnownValue, knownValueMasker } from "../redact/known-values.ts";
import { mapTextsAndNames } from "../redact/map-texts.ts";

export const MOST_VALUES = 128;
/** Checks open these. */
const PATH_MEMBER = /^(?:file_path|notebook_path|persistedOutputPath)$/;
/** Checks find their way by such names. Any other is data, such as a question that the user has answered. */
const PLAIN_NAME = /^[a-z_]+(?:[A-Z][a-z]+)*$/;

/** The latest values that a session has masked, in memory, each as a length, a 32-bit hash and a kind. */
export class KnownSecrets {
  protected known: KnownValue[] = [];
  #chosenBase: number | undefined;

  /** The hashes depend on `seed`. A function is called only once there is something to hash. */
  constructor(private readonly seed: string | (() => string)) {}

  get #base(): number {
    // A base of the form 8n + 5 has the longest period.
    this.#chosenBase ??= (hashOf(typeof this.seed === "string" ? this.seed : this.seed(), 0x9e3779b5) << 3) | 5;
    return this.#chosenBase;
  }

  /** Gives those that are new. */
  add(found: ReadonlyMap<string, string>): KnownValue[] {
    this.known = this.known.slice(-MOST_VALUES);
    const fresh = [...found]
      .map(([value, kind]): KnownValue => [value.length, hashOf(value, this.#base), kind])
      .filter(([, hash]) => !this.known.some((known) => known[1] === hash));
    this.known.push(...fresh);
    return fresh;
  }

  /** Plain data without the known values: the same object while there are none. */
  mask<T>(data: T): T {
    if (this.known.length === 0) return data;
    const masker = knownValueMasker(this.known, this.#base);
    return mapTextsAndNames(
      data,
      (text, name) => (PATH_MEMBER.test(name) ? text : masker(text)),
      (name) => (PLAIN_NAME.test(name) ? name : masker(name)),
    );
  }
}
