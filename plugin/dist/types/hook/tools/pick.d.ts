import * as z from "zod";
import type { DecisionModel } from "../jev/decision-model.js";
import { type ToolSettings } from "./inquiry.js";
export declare const pickInput: z.ZodObject<{
    question: z.ZodString;
    candidates: z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        text: z.ZodString;
    }, z.core.$strict>>;
    none_label: z.ZodOptional<z.ZodString>;
    thresholds: z.ZodOptional<z.ZodObject<{
        auto: z.ZodOptional<z.ZodNumber>;
        review: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const pickOutput: z.ZodObject<{
    model: z.ZodString;
    usage: z.ZodObject<{
        input_tokens: z.ZodNumber;
        output_tokens: z.ZodNumber;
    }, z.core.$strip>;
    latency_ms: z.ZodNumber;
    pick: z.ZodNullable<z.ZodString>;
    confidence: z.ZodNumber;
    probabilities: z.ZodRecord<z.ZodString, z.ZodNumber>;
    fits: z.ZodNumber;
    gate: z.ZodEnum<{
        auto: "auto";
        escalate: "escalate";
        review: "review";
    }>;
    thresholds: z.ZodObject<{
        auto: z.ZodNumber;
        review: z.ZodNumber;
    }, z.core.$strip>;
}, z.core.$strip>;
/** Chooses one candidate, or none, in one request. */
export declare function pick(model: DecisionModel, input: z.input<typeof pickInput>, settings?: ToolSettings): Promise<z.infer<typeof pickOutput>>;
