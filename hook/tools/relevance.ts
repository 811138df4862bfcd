import { decimal } from "../checks/signals.ts";
import { batchesOf, byLabel, labelOf } from "../jev/batches.ts";
import { JevError, type Question, yesOrNo } from "../jev/decision-model.ts";
import { checkCallSize, estimateTokens } from "./budget.ts";
import type { Inquiry } from "./inquiry.ts";

/** With some 50 candidates in one state, Jev is reported to give them all nearly the same score. */
const BATCH_SIZE = 16;
/** Leaves room under the API's limit for the query, and for masks and escapes that lengthen the text. */
const BATCH_TOKENS = 20_000;
const QUESTION_TOKENS = 70;
/** Scores closer than this say too little about which is better. */
const FLAT_SPREAD = 0.15;

type Search = { query: string; what_counts?: string };
type Rankable = { text: string; path?: string };

export interface Scored<Item> {
  candidate: Item;
  tokens: number;
  relevance: number;
  /** Its probability of being the best in the run-off, if it took part. */
  choice?: number;
}

const shown = ({ text, path }: Rankable) => (path === undefined ? text : { path, text });
const hint = (search: Search) => (search.what_counts ? " `what_counts` says what makes one relevant." : "");

/** Asks of each candidate on its own whether it is relevant. The result is best first, with ties in the given order. */
export async function scoreRelevance<Item extends Rankable>(inquiry: Inquiry, search: Search, candidates: Item[]) {
  const items = candidates.map((candidate) => ({
    candidate,
    tokens: estimateTokens(shown(candidate)),
    relevance: Number.NaN,
  }));
  const batches = batchesOf(items, BATCH_SIZE, BATCH_TOKENS);
  checkCallSize(
    items.reduce((sum, { tokens }) => sum + tokens + QUESTION_TOKENS, batches.length * estimateTokens(search)),
  );

  let blocked: unknown;
  await inquiry.forEach(batches, async (batch) => {
    const state = { ...search, candidates: byLabel(batch, ({ candidate }) => shown(candidate)) };
    const questions = byLabel(batch, (_, label) => relevanceQuestion(label, search));
    const answers = await inquiry.ask(state, questions).catch((error) => {
      // The firewall blocks some ordinary source code, and one such file should not spoil a search of hundreds.
      if (!(error instanceof JevError && error.kind === "firewall")) throw error;
      blocked = error;
    });
    for (const [index, item] of batch.entries()) item.relevance = answers?.[labelOf(index)]?.noul ?? Number.NaN;
  });
  const scored: Scored<Item>[] = items.filter(({ relevance }) => !Number.isNaN(relevance));
  if (scored.length === 0) throw blocked;
  return { scored: scored.sort((a, b) => b.relevance - a.relevance), batches: batches.length };
}

const relevanceQuestion = (label: string, search: Search) =>
  yesOrNo(
    `Is \`candidates.${label}\` relevant to \`query\`?${hint(search)}`,
    "It holds what the query looks for.",
    "It is about something else, or only shares words.",
  );

/**
 * Compares the leaders directly, and lets that order those which scored close to the best. `margin` is the winner's
 * lead in that comparison. It is negative when the comparison favoured a candidate that scored much lower.
 */
export async function runOff<Item extends Rankable>(inquiry: Inquiry, search: Search, bestFirst: Scored<Item>[]) {
  const [finalists = []] = batchesOf(bestFirst.slice(0, BATCH_SIZE), BATCH_SIZE, BATCH_TOKENS);
  if (finalists.length < 2) return { ordered: bestFirst };
  const question = {
    type: "choice",
    instructions: `Which option is the most relevant to \`query\`?${hint(search)}`,
    criteria: byLabel(finalists, ({ candidate }) => shown(candidate)),
  } satisfies Question;
  const { best } = await inquiry.ask(search, { best: question });

  const compared = finalists.map((item, index) => ({ ...item, choice: best.probabilities[labelOf(index)] ?? 0 }));
  const highest = bestFirst[0]?.relevance ?? 0;
  const close = compared.filter(({ relevance }) => decimal(highest - relevance) < FLAT_SPREAD);
  const leaders = [...close.sort((a, b) => b.choice - a.choice), ...compared.slice(close.length)];
  const [winner = 0, ...others] = leaders.map(({ choice }) => choice);
  return { ordered: [...leaders, ...bestFirst.slice(leaders.length)], margin: decimal(winner - Math.max(...others)) };
}
