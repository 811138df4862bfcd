import { batchesOf, byLabel, labelOf } from "../jev/batches.ts";
import type { Answer, JevRequest, Question } from "../jev/decision-model.ts";
import type { JsonObject } from "../json.ts";
import type { Answered } from "./ask-jev.ts";
import type { CheckContext } from "./check-context.ts";

interface AllAnswered {
  /** In the order asked, with `undefined` for a request that failed. */
  replies: (Answered | undefined)[];
  /** Throws the first failure, if there was one. */
  requireAll(): void;
}

/**
 * Asks side by side, for one record. What was paid for goes into `context.about`, so that it is in the log even when
 * the check ends in an error.
 */
export async function askAll(
  context: CheckContext,
  requests: readonly Omit<JevRequest, "model">[],
): Promise<AllAnswered> {
  const calls: (Answered["call"] | undefined)[] = requests.map(() => undefined);
  const outcomes = await Promise.allSettled(
    requests.map(async ({ state, questions }, place) => {
      const answered = await context.ask(state, questions);
      calls[place] = answered.call;
      context.about = { ...context.about, ...together(calls.filter((call) => call !== undefined)) };
      return answered;
    }),
  );
  return {
    replies: outcomes.map((outcome) => (outcome.status === "fulfilled" ? outcome.value : undefined)),
    requireAll() {
      for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    },
  };
}

function together(calls: readonly Answered["call"][]): Answered["call"] {
  const counts = calls.flatMap(({ input_tokens }) => input_tokens ?? []);
  const sent = calls.filter(({ memo }) => !memo).length;
  return {
    ...calls[0],
    latency_ms: Math.max(...calls.map(({ latency_ms = 0 }) => latency_ms)),
    input_tokens: counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined,
    requests: sent > 1 ? sent : undefined,
    memo: sent === 0 || undefined,
  };
}

interface Inquiry {
  /** What every request's state starts with. */
  about: JsonObject;
  items: readonly { text: string }[];
  /** Few, since scores flatten when many texts share a request. */
  perRequest: number;
  /** The question about the text that the state holds under this name. */
  question(name: string): Question;
}

/** Asks one question about each of many texts. `answers` is in their order, with gaps where a request failed. */
export async function askAboutEach(
  context: CheckContext,
  { about, items, perRequest, question }: Inquiry,
): Promise<{ answers: (Answer | undefined)[] } & Pick<AllAnswered, "requireAll">> {
  const batches = batchesOf(items, perRequest);
  const requests = batches.map((batch) => ({
    state: { ...about, ...byLabel(batch, ({ text }) => text, "text") },
    questions: byLabel(batch, (_, label) => question(label), "text"),
  }));
  const { replies, requireAll } = await askAll(context, requests);
  const answers = batches.flatMap((batch, at) => batch.map((_, place) => replies[at]?.answers[labelOf(place, "text")]));
  return { answers, requireAll };
}
