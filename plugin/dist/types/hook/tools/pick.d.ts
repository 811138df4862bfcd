import * as z from "zod";
export declare const PICK: import("./tool.js").Tool<z.ZodObject<{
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
}, z.core.$strict>, z.ZodObject<{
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
}, z.core.$strip>, import("../jev/decision-model.js").DecisionModel>;
/** Chooses one candidate, or none, in one request. */
export declare const pick: (model: import("../jev/decision-model.js").DecisionModel, input: {
    question: string;
    candidates: {
        id: string;
        text: string;
    }[];
    none_label?: string | undefined;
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
    pick: string | null;
    confidence: number;
    probabilities: Record<string, number>;
    fits: number;
    gate: "auto" | "escalate" | "review";
    thresholds: {
        auto: number;
        review: number;
    };
}>;
