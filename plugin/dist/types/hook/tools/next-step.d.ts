import * as z from "zod";
export declare const NEXT_STEP: import("./tool.js").Tool<z.ZodObject<{
    goal: z.ZodString;
    last_step: z.ZodString;
    result: z.ZodString;
    attempts: z.ZodDefault<z.ZodInt>;
    thresholds: z.ZodOptional<z.ZodObject<{
        auto: z.ZodOptional<z.ZodNumber>;
        review: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strict>>;
}, z.core.$strict>, z.ZodObject<{
    model: z.ZodString;
    usage: z.ZodObject<{
        input_tokens: z.ZodNumber;
        output_tokens: z.ZodNumber;
    }, z.core.$strip>;
    latency_ms: z.ZodNumber;
    next: z.ZodEnum<{
        ask_user: "ask_user";
        change_approach: "change_approach";
        continue: "continue";
        done: "done";
        retry: "retry";
    }>;
    reasons: z.ZodArray<z.ZodString>;
    signals: z.ZodObject<{
        step_succeeded: z.ZodNumber;
        error_is_transient: z.ZodNumber;
        goal_complete: z.ZodNumber;
        result_relevant: z.ZodNumber;
    }, z.core.$strip>;
    choice_probabilities: z.ZodRecord<z.ZodString, z.ZodNumber>;
    confidence: z.ZodNumber;
    thresholds: z.ZodObject<{
        auto: z.ZodNumber;
        review: z.ZodNumber;
    }, z.core.$strip>;
}, z.core.$strip>, import("../jev/decision-model.js").DecisionModel>;
/** Says what to do after a step. Jev proposes, and code holds `done` and `retry` to their evidence. */
export declare const nextStep: (model: import("../jev/decision-model.js").DecisionModel, input: {
    goal: string;
    last_step: string;
    result: string;
    attempts?: number | undefined;
    thresholds?: {
        auto?: number | undefined;
        review?: number | undefined;
    } | undefined;
}, settings?: import("./inquiry.js").ToolSettings) => Promise<{
    model: string;
    usage: {
        input_tokens: number;
        output_tokens: number;
    };
    latency_ms: number;
    next: "ask_user" | "change_approach" | "continue" | "done" | "retry";
    reasons: string[];
    signals: {
        step_succeeded: number;
        error_is_transient: number;
        goal_complete: number;
        result_relevant: number;
    };
    choice_probabilities: Record<string, number>;
    confidence: number;
    thresholds: {
        auto: number;
        review: number;
    };
}>;
