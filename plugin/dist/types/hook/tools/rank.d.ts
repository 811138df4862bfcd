import * as z from "zod";
export declare const RANK: import("./tool.js").Tool<z.ZodObject<{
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
}, z.core.$strict>, z.ZodObject<{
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
}, z.core.$strip>, import("../jev/decision-model.js").DecisionModel>;
/** Orders texts, or chunks of the project's files, by their relevance to a query. It returns places, never text. */
export declare const rank: (model: import("../jev/decision-model.js").DecisionModel, input: {
    query: string;
    candidates?: {
        id: string;
        text: string;
    }[] | undefined;
    paths?: string[] | undefined;
    glob?: string | undefined;
    unit?: "chunk" | "file" | undefined;
    top_k?: number | undefined;
    min_relevance?: number | undefined;
    instructions?: string | undefined;
}, settings?: import("./inquiry.js").ToolSettings) => Promise<{
    model: string;
    usage: {
        input_tokens: number;
        output_tokens: number;
    };
    latency_ms: number;
    ranked: {
        id?: string | undefined;
        path?: string | undefined;
        start_line?: number | undefined;
        end_line?: number | undefined;
        rank: number;
        relevance: number;
        choice?: number | undefined;
    }[];
    any_relevant: number;
    score_spread: number;
    choice_margin?: number | undefined;
    total_candidates: number;
    chunks: number;
    unscored?: number | undefined;
    files_scanned?: number | undefined;
    chunks_scored?: number | undefined;
    skipped?: Record<string, number> | undefined;
    est_cost_usd: number;
}>;
