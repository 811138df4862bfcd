import * as z from "zod";
import type { DecisionModel } from "../jev/decision-model.js";
import { type ToolSettings } from "./inquiry.js";
export declare const rankInput: z.ZodObject<{
    query: z.ZodString;
    candidates: z.ZodOptional<z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        text: z.ZodString;
    }, z.core.$strict>>>;
    paths: z.ZodOptional<z.ZodArray<z.ZodString>>;
    glob: z.ZodOptional<z.ZodString>;
    unit: z.ZodDefault<z.ZodEnum<{
        chunk: "chunk";
        file: "file";
    }>>;
    top_k: z.ZodDefault<z.ZodInt>;
    min_relevance: z.ZodDefault<z.ZodNumber>;
    instructions: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export declare const rankOutput: z.ZodObject<{
    model: z.ZodString;
    usage: z.ZodObject<{
        input_tokens: z.ZodNumber;
        output_tokens: z.ZodNumber;
    }, z.core.$strip>;
    latency_ms: z.ZodNumber;
    ranked: z.ZodArray<z.ZodObject<{
        id: z.ZodOptional<z.ZodString>;
        path: z.ZodOptional<z.ZodString>;
        start_line: z.ZodOptional<z.ZodNumber>;
        end_line: z.ZodOptional<z.ZodNumber>;
        rank: z.ZodNumber;
        relevance: z.ZodNumber;
        choice: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>>;
    any_relevant: z.ZodNumber;
    score_spread: z.ZodNumber;
    choice_margin: z.ZodOptional<z.ZodNumber>;
    total_candidates: z.ZodNumber;
    chunks: z.ZodNumber;
    unscored: z.ZodOptional<z.ZodNumber>;
    files_scanned: z.ZodOptional<z.ZodNumber>;
    chunks_scored: z.ZodOptional<z.ZodNumber>;
    skipped: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodNumber>>;
    est_cost_usd: z.ZodNumber;
}, z.core.$strip>;
/** Orders texts, or chunks of the project's files, by their relevance to a query. It returns places, never text. */
export declare function rank(model: DecisionModel, input: z.input<typeof rankInput>, settings?: ToolSettings): Promise<z.infer<typeof rankOutput>>;
