import * as z from "zod";
import type { DecisionModel } from "../jev/decision-model.js";
import { type ToolSettings } from "./inquiry.js";
export declare const verifyInput: z.ZodObject<{
    claims: z.ZodArray<z.ZodString>;
    evidence: z.ZodOptional<z.ZodString>;
    evidence_path: z.ZodOptional<z.ZodString>;
    start_line: z.ZodOptional<z.ZodInt>;
    end_line: z.ZodOptional<z.ZodInt>;
    thresholds: z.ZodOptional<z.ZodObject<{
        auto: z.ZodOptional<z.ZodNumber>;
        review: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const verifyOutput: z.ZodObject<{
    model: z.ZodString;
    usage: z.ZodObject<{
        input_tokens: z.ZodNumber;
        output_tokens: z.ZodNumber;
    }, z.core.$strip>;
    latency_ms: z.ZodNumber;
    claims: z.ZodArray<z.ZodObject<{
        verdict: z.ZodEnum<{
            conflicting: "conflicting";
            contradicted: "contradicted";
            not_addressed: "not_addressed";
            supported: "supported";
        }>;
        probabilities: z.ZodRecord<z.ZodString, z.ZodNumber>;
        confidence: z.ZodNumber;
        gate: z.ZodEnum<{
            auto: "auto";
            escalate: "escalate";
            review: "review";
        }>;
        where: z.ZodOptional<z.ZodObject<{
            start_line: z.ZodNumber;
            end_line: z.ZodNumber;
        }, z.core.$strip>>;
        claim: z.ZodString;
    }, z.core.$strip>>;
    summary: z.ZodObject<{
        supported: z.ZodNumber;
        contradicted: z.ZodNumber;
        not_addressed: z.ZodNumber;
        conflicting: z.ZodNumber;
        needs_review: z.ZodNumber;
    }, z.core.$strip>;
    all_supported: z.ZodBoolean;
    evidence_chunks: z.ZodNumber;
    evidence_path: z.ZodOptional<z.ZodString>;
    thresholds: z.ZodObject<{
        auto: z.ZodNumber;
        review: z.ZodNumber;
    }, z.core.$strip>;
    est_cost_usd: z.ZodNumber;
}, z.core.$strip>;
/** Checks each claim against one source. Long evidence is asked about in pieces, so none of it is left out. */
export declare function verify(model: DecisionModel, input: z.input<typeof verifyInput>, settings?: ToolSettings): Promise<z.infer<typeof verifyOutput>>;
