import type { Answer, Question } from "../../jev/decision-model.ts";
import type { JsonObject } from "../../json.ts";
import { askAboutEach } from "../ask-all.ts";
import type { CheckContext } from "../check-context.ts";
import type { Chunk } from "./chunks.ts";

const CHUNKS_PER_REQUEST = 4;
const SURELY_UNRELATED = { score: 0.1, confidence: 0.9, probability: 0.95 };

const question = (name: string): Question => ({
  type: "score",
  instructions: `A coding agent made \`call\` while working on \`requests\`. \`${name}\` is one part of the result. Does the agent need that part?`,
  criteria: [
    "No: it is about other matters, and the work would go just the same without it.",
    "Perhaps: it could be background, or it cannot be told from this part alone.",
    "Yes: it bears on a request or on what `call` looked for, defines something that the work uses, or warns of something. Also: a request concerns the result as a whole, as a summary, count or review does.",
  ],
});

/** For each chunk, whether to keep it. Anything short of certainty keeps it, and a failed request throws. */
export async function judgeChunks(
  context: CheckContext,
  about: JsonObject,
  chunks: readonly Chunk[],
): Promise<boolean[]> {
  const inquiry = { about, items: chunks, perRequest: CHUNKS_PER_REQUEST, question };
  const { answers, requireAll } = await askAboutEach(context, inquiry);
  requireAll();
  return answers.map((answer) => !isSurelyUnrelated(answer));
}

function isSurelyUnrelated(answer: Answer | undefined): boolean {
  return (
    answer?.type === "score" &&
    answer.score <= SURELY_UNRELATED.score &&
    answer.confidence >= SURELY_UNRELATED.confidence &&
    (answer.probabilities?.[0] ?? 0) >= SURELY_UNRELATED.probability
  );
}
