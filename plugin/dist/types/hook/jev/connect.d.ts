import { type BreakerStore } from "./breaker.js";
import { type DecisionModel, type ModelCatalog } from "./decision-model.js";
import type { Endpoint } from "./endpoint.js";
export declare const REQUESTS_AT_ONCE = 4;
/**
 * The model that hooks ask. Make one for each process: it owns the connections and the memo. A request's time starts
 * when it gets its turn, so pass the event's deadline as the signal.
 */
export declare function hookModel(options: Endpoint & {
    breaker?: BreakerStore;
}): DecisionModel;
/** The model that tools ask. It shares no socket and no queue with the hooks' model, so it cannot hold one up. */
export declare function toolModel(endpoint: Endpoint): DecisionModel & ModelCatalog;
