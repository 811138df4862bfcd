import { createHmac } from "node:crypto";
import { mapTexts, textsIn } from "../redact/map-texts.ts";

const MARKS = /\[left out [\da-f]{10}\]/g;

const TRIP_IDS = /\bt-([\da-f]{8})\b/g;
const FINGERPRINT = /^([\da-f]{8})[\da-f]{8}/;

/** Members that hold a word or an id of ours or of Claude Code's, and never the user's text. */
const VOCABULARY = /^(?:type|mode|id|agent|agentId|tool|hintFile|verdict|rule|outcome|kinds|fingerprint|call|tripId)$/;
const WORD = /^[\w:.-]{1,100}$/;
/** These name an original that the output filter saved, which later calls refer to. */
const ORIGINALS = /^(?:original|repeated)$/;

export const hasLeftOut = (text: string): boolean => text.search(MARKS) >= 0;

/** Marks and trip ids differ from one recording to the next. This makes them alike. */
export const withoutKeyed = (text: string): string => text.replace(MARKS, "[left out]").replace(TRIP_IDS, "t-");

/** Lets through the text that a cassette shows anyway, and puts a mark in place of any other. */
export class Sieve {
  readonly #shown: string;

  /** `key` must never reach the cassette: equal texts get equal marks, and without it no guess can be tested. */
  constructor(
    private readonly key: string,
    shown: unknown,
  ) {
    this.#shown = textsIn(shown).join("\n");
  }

  mark(text: string): string {
    return text && `[left out ${this.#hash(text, 10)}]`;
  }

  /** A plain fingerprint would confirm a guess at an edit or a user name. A trip's id stays the start of its call's. */
  withKeyedFingerprints<T>(value: T): T {
    return mapTexts(value, (text, name) =>
      name === "fingerprint" || name === "call"
        ? text.replace(FINGERPRINT, (whole, start) => this.#hash(start, 8) + this.#hash(whole, 8))
        : text.replace(TRIP_IDS, (_, start) => `t-${this.#hash(start, 8)}`),
    );
  }

  #hash(text: string, length: number): string {
    return createHmac("sha256", this.key).update(text).digest("hex").slice(0, length);
  }

  /** Goes line by line, since a long text is asked about in parts. */
  isShown(text: string): boolean {
    let place = 0;
    return text.split("\n").every((line) => {
      const next = this.#shown.indexOf(line.trim(), place);
      place = next < 0 ? this.#shown.indexOf(line.trim()) : next;
      return place >= 0;
    });
  }

  readonly sift = (text: string, name = ""): string =>
    (VOCABULARY.test(name) && WORD.test(text)) || ORIGINALS.test(name) || this.isShown(text) ? text : this.mark(text);
}
