import { type DecisionModel, JevError } from "./decision-model.ts";

/** Lets `limit` requests run at once. The rest wait in order, and leave the queue when their signal fires. */
export function withLimit(model: DecisionModel, limit: number): DecisionModel {
  let running = 0;
  const waiting = new Set<() => void>();

  const waitForTurn = (signal?: AbortSignal) =>
    new Promise<void>((resolve, reject) => {
      const leave = () => {
        waiting.delete(start);
        reject(new JevError("timeout", `Time ran out while the request waited behind ${limit} others.`));
      };
      const start = () => {
        waiting.delete(start);
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      if (signal?.aborted) return leave();
      signal?.addEventListener("abort", leave, { once: true });
      waiting.add(start);
    });

  return {
    async ask(request, signal) {
      if (running < limit) running++;
      else await waitForTurn(signal);
      try {
        return await model.ask(request, signal);
      } finally {
        const [next] = waiting;
        if (next) next();
        else running--;
      }
    },
  };
}
