import { isObject, objectIn } from "../json.ts";
import {
  type Answer,
  JevError,
  type JevReply,
  type JevRequest,
  type ModelInfo,
  type Question,
} from "./decision-model.ts";

/** The name goes into the log as it is, so it must look like a model's. */
const MODEL_NAME = /^[\w.:/~@-]{1,100}$/;

/** An expected level is summed from rounded probabilities, so it can pass the top level by a little. */
const ROUNDING_SLACK = 0.1;

export function readReply(text: string, request: JevRequest): Omit<JevReply, "latency_ms"> {
  return checkReply(parseObject(text), request);
}

/** A reply with a usable answer to every question, and nothing besides. Anything less is an error, never a zero. */
export function checkReply(body: Record<string, unknown>, request: JevRequest): Omit<JevReply, "latency_ms"> {
  const { model, answers, usage } = body;
  if (!isObject(answers)) throw new JevError("bad-reply", "The reply holds no answers. Check that base_url names Jev.");
  const checked = Object.entries(request.questions).map(([id, question]) => {
    const given = answers[id];
    const answer = isObject(given) && given.type === question.type ? readAnswer(given, question) : undefined;
    if (answer) return [id, answer] as const;
    const fault = given === undefined ? "no answer" : `no valid ${question.type} answer`;
    throw new JevError("bad-reply", `Jev's reply has ${fault} to the question ${JSON.stringify(id.slice(0, 64))}.`);
  });
  const { input_tokens, output_tokens } = isObject(usage) ? usage : {};
  return {
    model: typeof model === "string" && MODEL_NAME.test(model) ? model : request.model,
    answers: Object.fromEntries(checked),
    ...(isCount(input_tokens) && { input_tokens }),
    ...(isCount(output_tokens) && { output_tokens }),
  };
}

export function readModels(text: string): ModelInfo[] {
  const { models } = parseObject(text);
  if (!Array.isArray(models) || !models.every((model) => typeof model?.name === "string")) {
    throw new JevError(
      "bad-reply",
      "The reply is not Jev's list of models. A gateway may list its models in another way.",
    );
  }
  return models.map(({ name, description, release_date }) => ({
    name,
    ...(typeof description === "string" && { description }),
    ...(typeof release_date === "string" && { release_date }),
  }));
}

function readAnswer(given: Record<string, unknown>, question: Question): Answer | undefined {
  const { noul, choice, score, confidence } = given;
  if (question.type === "noul") return isUpTo(noul, 1) ? { type: "noul", noul } : undefined;
  if (!isUpTo(confidence, 1)) return undefined;

  const keys = Object.keys(question.criteria);
  const probabilities = readProbabilities(given.probabilities, keys);
  if (question.type === "choice") {
    const valid = probabilities && typeof choice === "string" && keys.includes(choice);
    return valid ? { type: "choice", choice, probabilities, confidence } : undefined;
  }
  if (!isUpTo(score, keys.length - 1 + ROUNDING_SLACK)) return undefined;
  if (given.probabilities == null) return { type: "score", score, confidence };
  return probabilities && { type: "score", score, probabilities, confidence };
}

/** In the question's order, because the API's own order varies from one reply to the next. */
function readProbabilities(given: unknown, keys: string[]): Record<string, number> | undefined {
  if (!isObject(given) || !keys.every((key) => isUpTo(given[key], 1))) return undefined;
  return Object.fromEntries(keys.map((key) => [key, given[key] as number]));
}

function parseObject(text: string): Record<string, unknown> {
  const reply = objectIn(text);
  if (reply) return reply;
  throw new JevError("bad-reply", "The reply is not a JSON object. Check that base_url names Jev.");
}

function isUpTo(value: unknown, top: number): value is number {
  return typeof value === "number" && value >= 0 && value <= top;
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && isUpTo(value, Number.POSITIVE_INFINITY);
}
