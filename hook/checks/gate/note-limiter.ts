import { slot } from "../../session/session.ts";
import { fields, list, number, text } from "../../session/shape.ts";

const NOTES_PER_PROMPT = 5;
const DUPLICATE_WINDOW_MS = 30 * 60_000;

/** One session's notes. Plain data, because the hook keeps it in the session file. */
export interface NoteLimiter<Fingerprint = string> {
  sincePrompt: number;
  recent: { fingerprint: Fingerprint; at: number }[];
}

export function newNoteLimiter(): NoteLimiter {
  return { sincePrompt: 0, recent: [] };
}

/** A new prompt resets the cap only: a note stays a duplicate across prompts. */
export function afterPrompt<Fingerprint>(limiter: NoteLimiter<Fingerprint>): NoteLimiter<Fingerprint> {
  return { sincePrompt: 0, recent: limiter.recent };
}

/** Whether a note is sent, and the limiter after that. A suppressed note counts toward neither limit. */
export function limitNote<Fingerprint>(
  limiter: NoteLimiter<Fingerprint>,
  fingerprint: Fingerprint | undefined,
  at: number | undefined,
): { decision: "note" | "silent-dup" | "silent-cap"; limiter: NoteLimiter<Fingerprint> } {
  let { recent } = limiter;
  if (fingerprint !== undefined && at !== undefined) {
    recent = recent.filter((sent) => at - sent.at <= DUPLICATE_WINDOW_MS);
    if (recent.some((sent) => sent.fingerprint === fingerprint)) return { decision: "silent-dup", limiter };
    recent.push({ fingerprint, at });
  }
  if (limiter.sincePrompt >= NOTES_PER_PROMPT) return { decision: "silent-cap", limiter };
  return { decision: "note", limiter: { sincePrompt: limiter.sincePrompt + 1, recent } };
}

export const NOTES = slot<NoteLimiter>({
  name: "notes",
  lasts: "session",
  shape: fields({ sincePrompt: number, recent: list(fields({ fingerprint: text, at: number })) }),
  initial: newNoteLimiter(),
});
