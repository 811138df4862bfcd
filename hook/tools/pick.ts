import * as z from "zod";
import { byLabel, labelOf } from "../jev/batches.ts";
import { yesOrNo } from "../jev/decision-model.ts";
import { gateOf } from "./certainty.ts";
import { candidates, GATE_MEANING, gate, spendOutput, text, thresholdsInput, thresholdsOutput } from "./schemas.ts";
import { askingTool } from "./tool.ts";

const pickInput = z.strictObject({
  question: text(8_000).describe("What the chosen candidate must answer or do."),
  candidates: candidates(2, 240).refine(
    (items) => items.every(({ id }) => id !== "none"),
    'the id "none" stands for no candidate, so use another',
  ),
  none_label: text(1_000).optional().describe("When no candidate should be chosen."),
  thresholds: thresholdsInput,
});

const pickOutput = z.object({
  pick: z.string().nullable(),
  confidence: z.number(),
  probabilities: z.record(z.string(), z.number()),
  fits: z.number(),
  gate,
  thresholds: thresholdsOutput,
  ...spendOutput,
});

export const PICK = askingTool({
  name: "jev_pick",
  description:
    "Choose the one candidate that best answers a question, out of 2 to 240. `pick` is its id, or null when none " +
    `does. With \`fits\` under 0.3, the pick is only the nearest miss. ${GATE_MEANING}`,
  input: pickInput,
  output: pickOutput,
  async answer(given, inquiry) {
    const { thresholds } = inquiry;
    const options = byLabel(given.candidates, (candidate) => candidate.text);
    const { best, fits } = await inquiry.ask(
      { question: given.question },
      {
        best: {
          type: "choice",
          instructions: "Which option is the best answer to `question`?",
          criteria: { ...options, none: given.none_label ?? "No other option answers the question." },
        },
        // A choice only compares. The best of a poor lot still wins it, so fit is asked apart.
        fits: yesOrNo(
          { ask: "Is at least one of `options` a good answer to `question`?", options },
          "One of them answers it directly.",
          "They are off the topic, or only near it.",
        ),
      },
    );
    const ids = new Map(given.candidates.map(({ id }, index) => [labelOf(index), id]));
    const probabilities = Object.entries(best.probabilities).map(([label, value]) => [ids.get(label) ?? label, value]);
    return {
      pick: ids.get(best.choice) ?? null,
      confidence: best.confidence,
      probabilities: Object.fromEntries(probabilities),
      fits: fits.noul,
      gate: gateOf(best.confidence, thresholds),
      thresholds,
    };
  },
});

/** Chooses one candidate, or none, in one request. */
export const pick = PICK.run;
