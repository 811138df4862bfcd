import * as z from "zod";
import type { Wording } from "../jev/decision-model.js";
export declare const probability: z.ZodNumber;
export declare const text: (limit: number) => z.ZodString;
/** Text, or JSON with named parts. The members are left untyped, because a recursive schema needs `$ref`. */
export declare const wording: z.ZodType<Wording, Wording>;
export declare const candidates: (least: number, most: number) => z.ZodArray<z.ZodObject<{
    id: z.ZodString;
    text: z.ZodString;
}, z.core.$strict>>;
export declare const thresholdsInput: z.ZodOptional<z.ZodObject<{
    auto: z.ZodOptional<z.ZodNumber>;
    review: z.ZodOptional<z.ZodNumber>;
}, z.core.$strict>>;
export declare const thresholdsOutput: z.ZodObject<{
    auto: z.ZodNumber;
    review: z.ZodNumber;
}, z.core.$strip>;
export declare const gate: z.ZodEnum<{
    auto: "auto";
    escalate: "escalate";
    review: "review";
}>;
export declare const GATE_MEANING = "`gate` is auto (act on it), review (look first) or escalate (decide another way).";
export declare const lean: z.ZodEnum<{
    no: "no";
    uncertain: "uncertain";
    yes: "yes";
}>;
/** What every tool that asks Jev says about its requests. */
export declare const spendOutput: {
    model: z.ZodString;
    usage: z.ZodObject<{
        input_tokens: z.ZodNumber;
        output_tokens: z.ZodNumber;
    }, z.core.$strip>;
    latency_ms: z.ZodNumber;
};
