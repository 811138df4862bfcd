import * as z from "zod";
import { decimal } from "../checks/signals.ts";
import type { Answer, DecisionModel, Question } from "../jev/decision-model.ts";
import { type GateThresholds, gateOf, gateThresholds, leanOf } from "./certainty.ts";
import { Inquiry, type ToolSettings } from "./inquiry.ts";
import { parseInput } from "./refusal.ts";
import { gate, lean, spendOutput, text, thresholdsInput, thresholdsOutput, wording } from "./schemas.ts";

const sizeBetween = (least: number, most: number) => (record: object) => {
  const size = Object.keys(record).length;
  return size >= least && size <= most;
};

const question = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("noul"),
    instructions: wording,
    criteria: z.strictObject({ true: wording, false: wording }).optional(),
  }),
  z.strictObject({
    type: z.literal("choice"),
    instructions: wording,
    criteria: z
      .record(text(300), wording.nullable())
      .refine(sizeBetween(2, 255), "a choice needs 2 to 255 options")
      .describe("Each option, with its meaning or null."),
  }),
  z.strictObject({
    type: z.literal("score"),
    instructions: wording,
    criteria: z.array(wording).min(2).max(10).describe("The levels, lowest first."),
  }),
]);

export const evaluateInput = z.strictObject({
  state: wording.describe("The material to judge. Give an object named fields, and name them in the questions."),
  questions: z
    .record(text(300), question)
    .refine(sizeBetween(1, 1000), "ask 1 to 1,000 questions")
    .describe("By an id of your choice, which Jev does not read."),
  model: text(100).optional(),
  thresholds: thresholdsInput,
});

const distribution = z.record(z.string(), z.number());
const gatedAnswer = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("noul"),
    noul: z.number(),
    certainty: z.number(),
    verdict: lean,
    gate,
  }),
  z.object({
    type: z.literal("choice"),
    choice: z.string(),
    probabilities: distribution,
    confidence: z.number(),
    gate,
  }),
  z.object({
    type: z.literal("score"),
    score: z.number(),
    probabilities: distribution.optional(),
    confidence: z.number(),
    legend: z.record(z.string(), z.unknown()),
    gate,
  }),
]);

export const evaluateOutput = z.object({
  answers: z.record(z.string(), gatedAnswer),
  thresholds: thresholdsOutput,
  ...spendOutput,
});

/** Asks the caller's own questions about one state, in one request. */
export async function evaluate(
  model: DecisionModel,
  input: z.input<typeof evaluateInput>,
  settings: ToolSettings = {},
): Promise<z.infer<typeof evaluateOutput>> {
  const { state, questions, ...given } = parseInput(evaluateInput, input);
  const thresholds = gateThresholds(given.thresholds, settings);
  const inquiry = new Inquiry(model, { ...settings, model: given.model ?? settings.model });
  const answers = await inquiry.ask(state, questions);
  const gated = Object.entries(answers).map(([id, answer]) => [id, withGate(answer, questions[id], thresholds)]);
  return { answers: Object.fromEntries(gated), thresholds, ...inquiry.spend };
}

function withGate(
  answer: Answer,
  asked: Question | undefined,
  thresholds: GateThresholds,
): z.infer<typeof gatedAnswer> {
  if (answer.type === "choice") return { ...answer, gate: gateOf(answer.confidence, thresholds) };
  if (answer.type === "score") {
    const legend = Object.fromEntries(Object.entries(asked?.criteria ?? {}));
    return { ...answer, legend, gate: gateOf(answer.confidence, thresholds) };
  }
  const certainty = Math.max(answer.noul, decimal(1 - answer.noul));
  return { ...answer, certainty, verdict: leanOf(answer.noul, thresholds.review), gate: gateOf(certainty, thresholds) };
}
