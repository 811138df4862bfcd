import type { Answer, DecisionModel, JevRequest } from "../jev/decision-model.js";
import type { DecisionRecord } from "../log/record.js";
import type { Signals } from "./signals.js";
export interface Answered {
    signals: Signals;
    answers: Record<string, Answer>;
    /** What the record says of the request. Spread it into the draft. */
    call: Pick<DecisionRecord, "model" | "questions" | "latency_ms" | "input_tokens" | "requests" | "memo" | "replayed">;
}
export declare function askJev(model: DecisionModel, request: JevRequest, signal?: AbortSignal): Promise<Answered>;
