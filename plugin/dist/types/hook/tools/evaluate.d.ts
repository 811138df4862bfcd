import * as z from "zod";
import type { DecisionModel } from "../jev/decision-model.js";
import { type ToolSettings } from "./inquiry.js";
export declare const evaluateInput: z.ZodObject<{
    state: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
    questions: z.ZodRecord<z.ZodString, z.ZodDiscriminatedUnion<[z.ZodObject<{
        type: z.ZodLiteral<"noul">;
        instructions: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
        criteria: z.ZodOptional<z.ZodObject<{
            true: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
            false: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
        }, z.core.$strict>>;
    }, z.core.$strict>, z.ZodObject<{
        type: z.ZodLiteral<"choice">;
        instructions: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
        criteria: z.ZodRecord<z.ZodString, z.ZodNullable<z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>>>;
    }, z.core.$strict>, z.ZodObject<{
        type: z.ZodLiteral<"score">;
        instructions: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
        criteria: z.ZodArray<z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>>;
    }, z.core.$strict>], "type">>;
    model: z.ZodOptional<z.ZodString>;
    thresholds: z.ZodOptional<z.ZodObject<{
        auto: z.ZodOptional<z.ZodNumber>;
        review: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const evaluateOutput: z.ZodObject<{
    model: z.ZodString;
    usage: z.ZodObject<{
        input_tokens: z.ZodNumber;
        output_tokens: z.ZodNumber;
    }, z.core.$strip>;
    latency_ms: z.ZodNumber;
    answers: z.ZodRecord<z.ZodString, z.ZodDiscriminatedUnion<[z.ZodObject<{
        type: z.ZodLiteral<"noul">;
        noul: z.ZodNumber;
        certainty: z.ZodNumber;
        verdict: z.ZodEnum<{
            no: "no";
            uncertain: "uncertain";
            yes: "yes";
        }>;
        gate: z.ZodEnum<{
            auto: "auto";
            escalate: "escalate";
            review: "review";
        }>;
    }, z.core.$strip>, z.ZodObject<{
        type: z.ZodLiteral<"choice">;
        choice: z.ZodString;
        probabilities: z.ZodRecord<z.ZodString, z.ZodNumber>;
        confidence: z.ZodNumber;
        gate: z.ZodEnum<{
            auto: "auto";
            escalate: "escalate";
            review: "review";
        }>;
    }, z.core.$strip>, z.ZodObject<{
        type: z.ZodLiteral<"score">;
        score: z.ZodNumber;
        probabilities: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodNumber>>;
        confidence: z.ZodNumber;
        legend: z.ZodRecord<z.ZodString, z.ZodUnknown>;
        gate: z.ZodEnum<{
            auto: "auto";
            escalate: "escalate";
            review: "review";
        }>;
    }, z.core.$strip>], "type">>;
    thresholds: z.ZodObject<{
        auto: z.ZodNumber;
        review: z.ZodNumber;
    }, z.core.$strip>;
}, z.core.$strip>;
/** Asks the caller's own questions about one state, in one request. */
export declare function evaluate(model: DecisionModel, input: z.input<typeof evaluateInput>, settings?: ToolSettings): Promise<z.infer<typeof evaluateOutput>>;
