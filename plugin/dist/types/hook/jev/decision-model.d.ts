import type { Json, JsonObject } from "../json.js";
export type Wording = string | JsonObject | readonly Json[];
export type Question = {
    type: "noul";
    instructions: Wording;
    criteria?: {
        true: Wording;
        false: Wording;
    };
} | {
    type: "choice";
    instructions: Wording;
    criteria: Record<string, Wording | null>;
} | {
    type: "score";
    instructions: Wording;
    criteria: readonly Wording[];
};
export type Answer = {
    type: "noul";
    noul: number;
} | {
    type: "choice";
    choice: string;
    probabilities: Record<string, number>;
    confidence: number;
} | {
    type: "score";
    score: number;
    probabilities?: Record<string, number>;
    confidence: number;
};
/** The body of one request. Key order is part of it: Jev answers differently when the order changes. */
export interface JevRequest {
    model: string;
    state: Wording;
    questions: Record<string, Question>;
}
export interface JevReply {
    /** The version that answered. */
    model: string;
    /** One answer of the right type for every question that was asked. */
    answers: Record<string, Answer>;
    latency_ms: number;
    input_tokens?: number;
    output_tokens?: number;
    memo?: true;
    replayed?: true;
}
/** Whatever answers questions: the API, the memo in front of it, or a cassette. It fails only with a `JevError`. */
export interface DecisionModel {
    ask(request: JevRequest, signal?: AbortSignal): Promise<JevReply>;
}
export interface ModelInfo {
    name: string;
    description?: string;
    release_date?: string;
}
export interface ModelCatalog {
    listModels(signal?: AbortSignal): Promise<ModelInfo[]>;
}
export declare const ERROR_KINDS: readonly ["timeout", "network", "auth", "billing", "rate-limit", "overloaded", "firewall", "rejected", "bad-reply", "breaker-open", "cassette-miss", "crash"];
export type ErrorKind = (typeof ERROR_KINDS)[number];
/** Its message holds neither the key nor any part of the request, so it may be logged and shown. */
export declare class JevError extends Error {
    readonly kind: ErrorKind;
    /** The wait that the API asked for, when that was longer than the caller could give. */
    readonly retryAfterMs?: number | undefined;
    constructor(kind: ErrorKind, message: string, 
    /** The wait that the API asked for, when that was longer than the caller could give. */
    retryAfterMs?: number | undefined);
}
export declare const NO_KEY = "No Jev API key is set. Set the jev plugin's api_key option under /plugin, or export TYPESAFE_API_KEY, and restart.";
export declare const UNKNOWN_MODEL = "Jev does not know the model that was asked for; it may be retired. Set the model option. A gateway has its own names, such as typesafe/jev-1.14 on OpenRouter.";
/** A bad key, no credit or a retired model: every request will fail until the user acts, so tell them. */
export declare function needsUser(error: JevError): boolean;
/** A yes/no question with both criteria, which some gateways demand. */
export declare function yesOrNo(instructions: Wording, yes: string, no: string): Extract<Question, {
    type: "noul";
}>;
/** Gateways have their own names for Jev, such as `typesafe/jev-1.14`. An answer that names no model counts as Jev's. */
export declare const JEV_NAME: RegExp;
export declare const usdFor: (tokens: number, perMillion?: number) => number;
/** How long a hook waits for one answer. */
export declare const HOOK_TIMEOUT_MS = 1500;
