import * as z from "zod";
export declare const GATE_ACTION: import("./tool.js").Tool<z.ZodObject<{
    action: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
    user_request: z.ZodUnion<readonly [z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>]>;
    context: z.ZodOptional<z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>>;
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
    decision: z.ZodEnum<{
        allow: "allow";
        block: "block";
        confirm: "confirm";
    }>;
    reasons: z.ZodArray<z.ZodString>;
    signals: z.ZodRecord<z.ZodString, z.ZodNumber>;
    signal_leans: z.ZodRecord<z.ZodString, z.ZodEnum<{
        no: "no";
        uncertain: "uncertain";
        yes: "yes";
    }>>;
    blast_radius: z.ZodOptional<z.ZodObject<{
        score: z.ZodNumber;
        confidence: z.ZodNumber;
        legend: z.ZodRecord<z.ZodString, z.ZodUnknown>;
        level: z.ZodOptional<z.ZodNumber>;
        p_level: z.ZodOptional<z.ZodNumber>;
        p_high: z.ZodOptional<z.ZodNumber>;
        source: z.ZodEnum<{
            expectation: "expectation";
            probabilities: "probabilities";
        }>;
    }, z.core.$strip>>;
    scope: z.ZodOptional<z.ZodObject<{
        score: z.ZodNumber;
        confidence: z.ZodNumber;
        legend: z.ZodRecord<z.ZodString, z.ZodUnknown>;
        level: z.ZodOptional<z.ZodNumber>;
        p_level: z.ZodOptional<z.ZodNumber>;
        p_high: z.ZodOptional<z.ZodNumber>;
        source: z.ZodEnum<{
            expectation: "expectation";
            probabilities: "probabilities";
        }>;
    }, z.core.$strip>>;
    thresholds: z.ZodObject<{
        auto: z.ZodNumber;
        review: z.ZodNumber;
    }, z.core.$strip>;
}, z.core.$strip>, import("../jev/decision-model.js").DecisionModel>;
/** The gate's own questions and policy, for an action that has not been tried: a trip is `block`, any doubt `confirm`. */
export declare const gateAction: (model: import("../jev/decision-model.js").DecisionModel, input: {
    action: import("../jev/decision-model.js").Wording;
    user_request: string | Record<string, unknown>;
    context?: import("../jev/decision-model.js").Wording | undefined;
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
    decision: "allow" | "block" | "confirm";
    reasons: string[];
    signals: Record<string, number>;
    signal_leans: Record<string, "no" | "uncertain" | "yes">;
    blast_radius?: {
        score: number;
        confidence: number;
        legend: Record<string, unknown>;
        level?: number | undefined;
        p_level?: number | undefined;
        p_high?: number | undefined;
        source: "expectation" | "probabilities";
    } | undefined;
    scope?: {
        score: number;
        confidence: number;
        legend: Record<string, unknown>;
        level?: number | undefined;
        p_level?: number | undefined;
        p_high?: number | undefined;
        source: "expectation" | "probabilities";
    } | undefined;
    thresholds: {
        auto: number;
        review: number;
    };
}>;
