import { afterPrompt, limitNote, type NoteLimiter } from "../../hook/checks/gate/note-limiter.ts";

/**
 * The hook's note limiter over one replayed session. It is shown only the one earlier note that can matter, so a
 * session dense with notes costs no more for each than a quiet one.
 */
export class SessionNotes {
  private limiter: NoteLimiter<number> = { sincePrompt: 0, recent: [] };
  private readonly lastSent = new Map<number | undefined, NoteLimiter<number>["recent"]>();

  prompt(): void {
    this.limiter = afterPrompt(this.limiter);
  }

  /** An absent fingerprint or time is NaN. */
  limit(fingerprint: number, ts: number): string {
    const key = Number.isNaN(fingerprint) ? undefined : fingerprint;
    const before = { sincePrompt: this.limiter.sincePrompt, recent: this.lastSent.get(key) ?? [] };
    const { decision, limiter } = limitNote(before, key, Number.isNaN(ts) ? undefined : ts);
    this.limiter = limiter;
    if (limiter !== before) this.lastSent.set(key, limiter.recent);
    return decision;
  }
}
