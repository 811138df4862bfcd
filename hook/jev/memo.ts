import type { DecisionModel, JevReply } from "./decision-model.ts";

const CAPACITY = 256;
const LIFETIME_MS = 5 * 60_000;

/** Answers a repeated request from memory. Such a reply is marked `memo` and carries no tokens, as none were spent. */
export function withMemo(model: DecisionModel): DecisionModel {
  const entries = new Map<string, { reply: JevReply; at: number }>();
  return {
    async ask(request, signal) {
      // Keys stay in their order: Jev answers differently when it changes.
      const key = JSON.stringify(request);
      const known = entries.get(key);
      if (known && performance.now() - known.at < LIFETIME_MS) {
        return { model: known.reply.model, answers: known.reply.answers, latency_ms: 0, memo: true };
      }
      const reply = await model.ask(request, signal);
      entries.delete(key);
      entries.set(key, { reply, at: performance.now() });
      const [oldest = key] = entries.keys();
      if (entries.size > CAPACITY) entries.delete(oldest);
      return reply;
    },
  };
}
