import { askJev } from "../../checks/ask-jev.ts";
import type { Question } from "../../jev/decision-model.ts";
import { HttpModel } from "../../jev/http-model.ts";
import { errorFields } from "../../log/error-fields.ts";
import type { Draft } from "../../log/finish-record.ts";
import type { Options } from "../../options/load-options.ts";

const TIMEOUT_MS = 5000;
const MAX_PROMPT_BYTES = 20_000;
/** A model that is too weak costs more than routing saves, so both measures must be high. */
const SURE = 0.9;

const MODELS = { trivial: "haiku", mechanical: "sonnet", hard: "opus" } as const;

const DIFFICULTY: Question = {
  type: "choice",
  instructions: "A developer gives `task` to a coding agent. How much reasoning does doing it well take?",
  criteria: {
    trivial: "One obvious step with nothing to decide: fix a typo, look something up, run a named command.",
    mechanical:
      "Several steps, all clearly specified: rename across files, add a test like the others, apply a known pattern.",
    hard: "The cause or the design must be worked out, the request is open-ended, or a mistake would be costly.",
  },
};

export interface Route {
  model?: (typeof MODELS)[keyof typeof MODELS];
  /** For the user. */
  why: string;
  record: Draft;
}

export const unrouted = (reason: string, why: string): Route => ({
  why,
  record: { decision: "unrouted", reasons: [reason] },
});

/** Asks Jev which model the task needs. Never rejects: in doubt, and on any failure, no model is named. */
export async function routePrompt(prompt: string, options: Options): Promise<Route> {
  if (!options.canAsk) return unrouted("no-key", "TYPESAFE_API_KEY is not set");
  if (Buffer.byteLength(prompt) > MAX_PROMPT_BYTES)
    return unrouted("too-long", `the prompt is over ${MAX_PROMPT_BYTES} bytes`);
  try {
    const request = { model: options.settings.model, state: { task: prompt }, questions: { difficulty: DIFFICULTY } };
    const { answers, call } = await askJev(new HttpModel(options, TIMEOUT_MS, 0), request);
    if (answers.difficulty?.type !== "choice") throw new Error("the answer is not a choice");
    const { choice, probabilities, confidence } = answers.difficulty;
    const probability = probabilities[choice] ?? 0;
    const model = probability >= SURE && confidence >= SURE ? MODELS[choice as keyof typeof MODELS] : undefined;
    const signals = { route_probability: probability, route_confidence: confidence };
    return {
      model,
      why: `Jev ${model ? "rates the task" : "only leans to"} ${choice} (probability ${probability}, confidence ${confidence})`,
      record: { decision: model ?? "unrouted", reasons: model ? undefined : ["uncertain"], signals, ...call },
    };
  } catch (error) {
    return { why: (error as Error).message, record: errorFields(error) };
  }
}
