import * as z from "zod";
export declare const EVALUATE: import("./tool.js").Tool<z.ZodObject<{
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
}, z.core.$strict>, z.ZodObject<{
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
}, z.core.$strip>, import("../jev/decision-model.js").DecisionModel>;
/** Asks the caller's own questions about one state, in one request. */
export declare const evaluate: (model: import("../jev/decision-model.js").DecisionModel, input: {
    state: import("../jev/decision-model.js").Wording;
    questions: Record<string, {
        type: "noul";
        instructions: import("../jev/decision-model.js").Wording;
        criteria?: {
            true: import("../jev/decision-model.js").Wording;
            false: import("../jev/decision-model.js").Wording;
        } | undefined;
    } | {
        type: "choice";
        instructions: import("../jev/decision-model.js").Wording;
        criteria: Record<string, import("../jev/decision-model.js").Wording | null>;
    } | {
        type: "score";
        instructions: import("../jev/decision-model.js").Wording;
        criteria: import("../jev/decision-model.js").Wording[];
    }>;
    model?: string | undefined;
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
    answers: Record<string, {
        type: "noul";
        noul: number;
        certainty: number;
        verdict: "no" | "uncertain" | "yes";
        gate: "auto" | "escalate" | "review";
    } | {
        type: "choice";
        choice: string;
        probabilities: Record<string, number>;
        confidence: number;
        gate: "auto" | "escalate" | "review";
    } | {
        type: "score";
        score: number;
        probabilities?: Record<string, number> | undefined;
        confidence: number;
        legend: Record<string, unknown>;
        gate: "auto" | "escalate" | "review";
    }>;
    thresholds: {
        auto: number;
        review: number;
    };
}>;
