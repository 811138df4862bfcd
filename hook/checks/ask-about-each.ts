import type { Answer, Question } from "../jev/decision-model.ts";
import type { JsonObject } from "../json.ts";
import { type AllAnswered, askAll } from "./ask-all.ts";
import type { CheckContext } from "./check-context.ts";

interface Inquiry {
  /** What every request's state starts with. */
  about: JsonObject;
  texts: readonly string[];
  /** Few, since scores flatten when many texts share a request. */
  perRequest: number;
  /** The question about the text that the state holds under this name. */
  question(name: string): Question;
}

const nameAt = (place: number): string => `text_${place + 1}`;

/** Asks one question about each of many texts. `answers` is in their order, with gaps where a request failed. */
export async function askAboutEach(
  context: CheckContext,
  { about, texts, perRequest, question }: Inquiry,
): Promise<{ answers: (Answer | undefined)[] } & Pick<AllAnswered, "requireAll">> {
  const requests = Array.from({ length: Math.ceil(texts.length / perRequest) }, (_, batch) => {
    const named = texts
      .slice(batch * perRequest, (batch + 1) * perRequest)
      .map((text, place) => [nameAt(place), text] as const);
    return {
      state: { ...about, ...Object.fromEntries(named) },
      questions: Object.fromEntries(named.map(([name]) => [name, question(name)])),
    };
  });
  const { replies, requireAll } = await askAll(context, requests);
  const answers = texts.map((_, index) => replies[Math.floor(index / perRequest)]?.answers[nameAt(index % perRequest)]);
  return { answers, requireAll };
}
