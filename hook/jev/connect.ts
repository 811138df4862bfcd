import { type BreakerStore, withBreaker } from "./breaker.ts";
import { type DecisionModel, HOOK_TIMEOUT_MS, type ModelCatalog } from "./decision-model.ts";
import type { Endpoint } from "./endpoint.ts";
import type { HttpModel } from "./http-model.ts";
import { withLimit } from "./limit.ts";
import { withMemo } from "./memo.ts";

const TOOL_TIMEOUT_MS = 30_000;
const TOOL_RETRIES = 3;
export const REQUESTS_AT_ONCE = 4;

/**
 * The model that hooks ask. Make one for each process: it owns the connections and the memo. A request's time starts
 * when it gets its turn, so pass the event's deadline as the signal.
 */
export function hookModel(options: Endpoint & { breaker?: BreakerStore }): DecisionModel {
  const api = lazyHttpModel(options, HOOK_TIMEOUT_MS, 0);
  return withMemo(withLimit(options.breaker ? withBreaker(api, options.breaker) : api, REQUESTS_AT_ONCE));
}

/** The model that tools ask. It shares no socket and no queue with the hooks' model, so it cannot hold one up. */
export function toolModel(endpoint: Endpoint): DecisionModel & ModelCatalog {
  const api = lazyHttpModel(endpoint, TOOL_TIMEOUT_MS, TOOL_RETRIES);
  return { ...api, ...withLimit(api, REQUESTS_AT_ONCE) };
}

/** Most events never reach Jev, and loading the network stack would cost each of them several milliseconds. */
function lazyHttpModel(endpoint: Endpoint, timeoutMs: number, retries: number): DecisionModel & ModelCatalog {
  let loading: Promise<HttpModel> | undefined;
  const load = () =>
    (loading ??= import("./http-model.ts").then(({ HttpModel }) => new HttpModel(endpoint, timeoutMs, retries)));
  return {
    ask: async (request, signal) => (await load()).ask(request, signal),
    listModels: async (signal) => (await load()).listModels(signal),
  };
}
