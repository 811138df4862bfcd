import type { Answer, DecisionModel, JevRequest } from "../jev/decision-model.ts";
import { hashQuestions } from "../jev/hash-questions.ts";
import { toSignals } from "../jev/signals.ts";
import type { DecisionRecord } from "../log/record.ts";
import { maskJson } from "../redact/mask.ts";
import type { Signals } from "./signals.ts";

export interface Answered {
  signals: Signals;
  answers: Record<string, Answer>;
  /** What the record says of the request. Spread it into the draft. */
  call: Pick<DecisionRecord, "model" | "questions" | "latency_ms" | "input_tokens" | "requests" | "memo" | "replayed">;
}

export async function askJev(model: DecisionModel, request: JevRequest, signal?: AbortSignal): Promise<Answered> {
  const reply = await model.ask({ ...request, state: maskJson(request.state) }, signal);
  const { answers, latency_ms, input_tokens, memo, replayed } = reply;
  const questions = hashQuestions(request.questions);
  return {
    signals: toSignals(answers),
    answers,
    call: { model: reply.model, questions, latency_ms, input_tokens, memo, replayed },
  };
}
