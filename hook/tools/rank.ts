import * as z from "zod";
import { decimal } from "../checks/signals.ts";
import { collectPassages } from "./files/collect-passages.ts";
import { Project } from "./files/project.ts";
import { requireExactlyOne } from "./refusal.ts";
import { runOff, type Scored, scoreRelevance } from "./relevance.ts";
import { candidates, probability, spendOutput, text } from "./schemas.ts";
import { askingTool } from "./tool.ts";

const rankInput = z.strictObject({
  query: text(4_000).describe("What you are looking for."),
  candidates: candidates(1, 500).optional(),
  paths: z.array(text(4_096)).min(1).max(1_000).optional().describe("Files in the project."),
  glob: text(500).optional().describe("Files in the project, such as src/**/*.ts."),
  unit: z.enum(["chunk", "file"]).default("chunk").describe("With file, only the best chunk of each file is listed."),
  top_k: z.int().min(1).max(500).default(10),
  min_relevance: probability.default(0),
  instructions: text(4_000).optional().describe("What counts as relevant, if the query does not say."),
});

const count = z.number();
const place = z.object({ id: z.string(), path: z.string(), start_line: count, end_line: count }).partial();

const rankOutput = z.object({
  ranked: z.array(place.extend({ rank: count, relevance: z.number(), choice: z.number().optional() })),
  any_relevant: z.number(),
  score_spread: z.number(),
  choice_margin: z.number().optional(),
  total_candidates: count,
  chunks: count.describe("The batches in which candidates were sent."),
  unscored: count.optional().describe("Candidates left out because the API's firewall blocked their batch."),
  files_scanned: count.optional(),
  chunks_scored: count.optional(),
  skipped: z.record(z.string(), count).optional(),
  est_cost_usd: z.number(),
  ...spendOutput,
});

type Ranked = z.infer<typeof place> & { text: string };

export const RANK = askingTool({
  name: "jev_rank",
  description:
    "Find which of many files or texts are relevant to a query, by meaning, without reading them. Give exactly one " +
    "of `glob`, `paths` and `candidates`. Returns ids, or paths with line ranges, best first, and never the text. " +
    "`any_relevant` is the highest relevance: when it is low, nothing matched. A `score_spread` under 0.15 means " +
    "the query did not separate them, and a `choice_margin` under 0.10 is a tie for first. For exact strings, use grep.",
  input: rankInput,
  output: rankOutput,
  async answer({ query, instructions, paths, glob, ...given }, inquiry) {
    requireExactlyOne({ candidates: given.candidates, paths, glob });
    const files = given.candidates
      ? undefined
      : await collectPassages(await Project.at(inquiry.settings.projectRoot), { paths, glob });
    const entries: Ranked[] = given.candidates ?? files?.passages ?? [];

    const search = { query, ...(instructions && { what_counts: instructions }) };
    const { scored, batches } = await scoreRelevance(inquiry, search, entries);
    const contenders = files && given.unit === "file" ? bestOfEachFile(scored) : scored;
    const { ordered, margin } = await runOff(inquiry, search, contenders);

    const highest = contenders[0]?.relevance ?? 0;
    return {
      ranked: ordered
        .filter(({ relevance }) => relevance >= given.min_relevance)
        .slice(0, given.top_k)
        .map(({ candidate: { text: _, ...where }, relevance, choice }, index) => ({
          rank: index + 1,
          ...where,
          relevance,
          ...(choice !== undefined && { choice }),
        })),
      any_relevant: highest,
      score_spread: decimal(highest - (contenders.at(-1)?.relevance ?? 0)),
      ...(margin !== undefined && { choice_margin: margin }),
      total_candidates: files && given.unit === "file" ? new Set(entries.map(({ path }) => path)).size : entries.length,
      chunks: batches,
      ...(scored.length < entries.length && { unscored: entries.length - scored.length }),
      ...(files && { files_scanned: files.files_scanned, chunks_scored: scored.length, skipped: files.skipped }),
      est_cost_usd: inquiry.costUsd,
    };
  },
});

/** Orders texts, or chunks of the project's files, by their relevance to a query. It returns places, never text. */
export const rank = RANK.run;

function bestOfEachFile(bestFirst: Scored<Ranked>[]): Scored<Ranked>[] {
  const seen = new Set<string | undefined>();
  return bestFirst.filter(({ candidate: { path } }) => !seen.has(path) && seen.add(path));
}
