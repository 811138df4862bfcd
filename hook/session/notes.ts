import { type NoteLimiter, newNoteLimiter } from "../checks/gate/note-limiter.ts";
import { slot } from "./session.ts";
import { fields, list, number, text } from "./shape.ts";

export const NOTES = slot<NoteLimiter>({
  name: "notes",
  lasts: "session",
  shape: fields({ sincePrompt: number, recent: list(fields({ fingerprint: text, at: number })) }),
  initial: newNoteLimiter(),
});
