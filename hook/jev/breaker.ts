import { fields, number } from "../session/shape.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { type DecisionModel, JevError } from "./decision-model.ts";

const FAILURES_TO_OPEN = 3;
const PAUSE_MS = 60_000;

interface BreakerState {
  /** Timeouts and connection failures in a row. */
  failures: number;
  /** When the last of them happened, in milliseconds since 1970. */
  failedAt: number;
}

/** Keeps the state between processes. `load` may return anything, and `save` is called only on a change. */
export interface BreakerStore {
  load(): unknown;
  save(state: BreakerState): void;
}

const isState = fields<BreakerState>({ failures: number, failedAt: number });

const CLOSED: BreakerState = { failures: 0, failedAt: 0 };

/** Stops asking for a minute once Jev is out of reach, so that an outage does not slow every tool call. */
export function withBreaker(model: DecisionModel, store: BreakerStore): DecisionModel {
  // An unwritable directory must not cost an answer.
  const save = (state: BreakerState) => unlessItFails(() => store.save(state));
  const record = (unreachable: boolean) => {
    const { failures } = load(store);
    if (unreachable) save({ failures: failures + 1, failedAt: Date.now() });
    else if (failures > 0) save(CLOSED);
  };
  return {
    async ask(request, signal) {
      refuseWhileOpen(load(store));
      try {
        const reply = await model.ask(request, signal);
        record(false);
        return reply;
      } catch (error) {
        // A request that the caller gave up on says nothing about the server.
        if (error instanceof JevError && !signal?.aborted) record(error.kind === "timeout" || error.kind === "network");
        throw error;
      }
    },
  };
}

function refuseWhileOpen({ failures, failedAt }: BreakerState): void {
  const elapsed = Date.now() - failedAt;
  // A negative time means that the clock stepped back, which must not stretch the pause.
  if (failures < FAILURES_TO_OPEN || elapsed < 0 || elapsed >= PAUSE_MS) return;
  const seconds = Math.ceil((PAUSE_MS - elapsed) / 1000);
  throw new JevError(
    "breaker-open",
    `Jev was out of reach ${failures} times in a row. Asking resumes in ${seconds} s.`,
  );
}

function load(store: BreakerStore): BreakerState {
  // Unreadable state must not cost an answer.
  const state = unlessItFails(() => store.load());
  return isState(state) ? state : CLOSED;
}
