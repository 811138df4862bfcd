import * as z from "zod";
import type { Wording } from "../jev/decision-model.ts";

export const probability = z.number().min(0).max(1);

export const text = (limit: number) => z.string().max(limit).regex(/\S/, "must not be blank");

/** Text, or JSON with named parts. The members are left untyped, because a recursive schema needs `$ref`. */
export const wording = z.union([z.string().min(1), z.record(z.string(), z.unknown()), z.array(z.unknown())], {
  error: "must be a text, an object or an array",
}) as z.ZodType<Wording, Wording>;

export const candidates = (least: number, most: number) =>
  z
    .array(z.strictObject({ id: text(300), text: text(20_000) }))
    .min(least)
    .max(most)
    .superRefine((items, context) => {
      const seen = new Set<string>();
      const repeated = items.find(({ id }) => seen.has(id) || !seen.add(id))?.id;
      if (repeated) context.addIssue({ code: "custom", message: `the id ${JSON.stringify(repeated)} is used twice` });
    })
    .describe("Jev sees each text, never its id.");

export const thresholdsInput = z
  .strictObject({ auto: probability.optional(), review: probability.optional() })
  .optional()
  .describe("Certainty needed to act (auto, normally 0.85) and to be worth a look (review, normally 0.6).");

export const thresholdsOutput = z.object({ auto: z.number(), review: z.number() });

export const gate = z.enum(["auto", "review", "escalate"]);

export const GATE_MEANING = "`gate` is auto (act on it), review (look first) or escalate (decide another way).";

export const lean = z.enum(["yes", "no", "uncertain"]);

/** What every tool that asks Jev says about its requests. */
export const spendOutput = {
  model: z.string(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  latency_ms: z.number(),
};
