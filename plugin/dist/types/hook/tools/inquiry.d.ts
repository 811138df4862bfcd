import { type Answer, type DecisionModel, type JevRequest, type Question } from "../jev/decision-model.js";
import type { GateThresholds } from "./certainty.js";
export interface ToolSettings {
    /** The model to ask for. The default is `jev-latest`. */
    model?: string;
    /** Thresholds for calls that bring none. */
    bars?: {
        auto: number;
        review: number;
    };
    /** File inputs must lie inside it. The default is the working directory. */
    projectRoot?: string;
    signal?: AbortSignal;
}
/** What a call's own input may say in place of the settings. */
export interface Overrides {
    model?: string;
    thresholds?: Partial<GateThresholds>;
}
type AnswersTo<Questions extends Record<string, Question>> = {
    [Id in keyof Questions]: Extract<Answer, {
        type: Questions[Id]["type"];
    }>;
};
/** The requests of one tool call. Everything that a tool sends passes through `ask`, which masks it. */
export declare class Inquiry {
    #private;
    readonly settings: ToolSettings;
    /** `review` never lies above `auto`. */
    readonly thresholds: GateThresholds;
    constructor(model: DecisionModel, settings: ToolSettings, own: Overrides);
    ask<Questions extends Record<string, Question>>(state: JevRequest["state"], questions: Questions): Promise<AnswersTo<Questions>>;
    /**
     * Runs a job for each item, a few at a time and letting hooks in between. After a failure it starts no more, but
     * waits for those under way, whose tokens are spent all the same.
     */
    forEach<T>(items: readonly T[], job: (item: T) => Promise<void>): Promise<void>;
    /** Only Jev's price is known. */
    get costUsd(): number;
    get spend(): {
        model: string;
        usage: {
            input_tokens: number;
            output_tokens: number;
        };
        latency_ms: number;
    };
}
export {};
