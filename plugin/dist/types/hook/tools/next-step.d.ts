import * as z from "zod";
import type { DecisionModel } from "../jev/decision-model.js";
import { type ToolSettings } from "./inquiry.js";
export declare const nextStepInput: z.ZodObject<{
    goal: z.ZodString;
    last_step: z.ZodString;
    result: z.ZodString;
    attempts: z.ZodDefault<z.ZodInt>;
    thresholds: z.ZodOptional<z.ZodObject<{
        auto: z.ZodOptional<z.ZodNumber>;
        review: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const nextStepOutput: z.ZodObject<{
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
}, z.core.$strip>;
type Output = z.infer<typeof nextStepOutput>;
/** Says what to do after a step. Jev proposes, and code holds `done` and `retry` to their evidence. */
export declare function nextStep(model: DecisionModel, input: z.input<typeof nextStepInput>, settings?: ToolSettings): Promise<Output>;
export {};
