import * as z from "zod";
import type { DecisionModel } from "../jev/decision-model.js";
import { type ToolSettings } from "./inquiry.js";
export declare const gateActionInput: z.ZodObject<{
    action: z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>;
    user_request: z.ZodUnion<readonly [z.ZodString, z.ZodRecord<z.ZodString, z.ZodUnknown>]>;
    context: z.ZodOptional<z.ZodType<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording, z.core.$ZodTypeInternals<import("../jev/decision-model.js").Wording, import("../jev/decision-model.js").Wording>>>;
    thresholds: z.ZodOptional<z.ZodObject<{
        auto: z.ZodOptional<z.ZodNumber>;
        review: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const gateActionOutput: z.ZodObject<{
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
}, z.core.$strip>;
/** The gate's own questions and policy, for an action that has not been tried: a trip is `block`, any doubt `confirm`. */
export declare function gateAction(model: DecisionModel, input: z.input<typeof gateActionInput>, settings?: ToolSettings): Promise<z.infer<typeof gateActionOutput>>;
