import * as z from "zod";
import { decimal } from "../checks/signals.ts";
import type { Answer, Question } from "../jev/decision-model.ts";
import { type GateThresholds, gateOf, leanOf } from "./certainty.ts";
import { GATE_MEANING, gate, lean, spendOutput, text, thresholdsInput, thresholdsOutput, wording } from "./schemas.ts";
import { askingTool } from "./tool.ts";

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

const evaluateInput = z.strictObject({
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

const evaluateOutput = z.object({
  answers: z.record(z.string(), gatedAnswer),
  thresholds: thresholdsOutput,
  ...spendOutput,
});

export const EVALUATE = askingTool({
  name: "jev_evaluate",
  description:
    "Ask a fast classifier your own questions about one piece of material, and get probabilities. A question is a " +
    "noul (yes or no), a choice (one of several options) or a score (ordered levels). Make each one narrow " +
    `judgment, and send them together. It cannot write, calculate, compare dates or reason in steps. ${GATE_MEANING}`,
  input: evaluateInput,
  output: evaluateOutput,
  async answer({ state, questions }, inquiry) {
    const { thresholds } = inquiry;
    const answers = await inquiry.ask(state, questions);
    const gated = Object.entries(answers).map(([id, answer]) => [id, withGate(answer, questions[id], thresholds)]);
    return { answers: Object.fromEntries(gated), thresholds };
  },
});

/** Asks the caller's own questions about one state, in one request. */
export const evaluate = EVALUATE.run;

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
