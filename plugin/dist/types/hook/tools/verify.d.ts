import * as z from "zod";
import type { ToolSettings } from "./inquiry.js";
export declare const VERIFY: import("./tool.js").Tool<z.ZodObject<{
    claims: z.ZodArray<z.ZodString>;
    evidence: z.ZodOptional<z.ZodString>;
    evidence_path: z.ZodOptional<z.ZodString>;
    start_line: z.ZodOptional<z.ZodInt>;
    end_line: z.ZodOptional<z.ZodInt>;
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
}, z.core.$strip>, import("../jev/decision-model.js").DecisionModel>;
/** Checks each claim against one source. Long evidence is asked about in pieces, so none of it is left out. */
export declare const verify: (model: import("../jev/decision-model.js").DecisionModel, input: {
    claims: string[];
    evidence?: string | undefined;
    evidence_path?: string | undefined;
    start_line?: number | undefined;
    end_line?: number | undefined;
    thresholds?: {
        auto?: number | undefined;
        review?: number | undefined;
    } | undefined;
}, settings?: ToolSettings) => Promise<{
    model: string;
    usage: {
        input_tokens: number;
        output_tokens: number;
    };
    latency_ms: number;
    claims: {
        verdict: "conflicting" | "contradicted" | "not_addressed" | "supported";
        probabilities: Record<string, number>;
        confidence: number;
        gate: "auto" | "escalate" | "review";
        where?: {
            start_line: number;
            end_line: number;
        } | undefined;
        claim: string;
    }[];
    summary: {
        supported: number;
        contradicted: number;
        not_addressed: number;
        conflicting: number;
        needs_review: number;
    };
    all_supported: boolean;
    evidence_chunks: number;
    evidence_path?: string | undefined;
    thresholds: {
        auto: number;
        review: number;
    };
    est_cost_usd: number;
}>;
