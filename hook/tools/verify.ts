import * as z from "zod";
import { batchesOf, byLabel, labelOf } from "../jev/batches.ts";
import type { Question } from "../jev/decision-model.ts";
import { checkCallSize, estimateTokens } from "./budget.ts";
import { claimVerdict, type Finding, weighFindings } from "./claim-verdict.ts";
import { MAX_FILE_BYTES, Project, refusalFor } from "./files/project.ts";
import type { ToolSettings } from "./inquiry.ts";
import { maskedLines, type Passage, toPassages } from "./passages.ts";
import { Refusal, requireExactlyOne } from "./refusal.ts";
import { GATE_MEANING, spendOutput, text, thresholdsInput, thresholdsOutput } from "./schemas.ts";
import { askingTool } from "./tool.ts";

const PASSAGE_SIZE = { lines: Number.POSITIVE_INFINITY, characters: 16_000 };
const QUESTION_TOKENS_PER_REQUEST = 28_000;

const verifyInput = z.strictObject({
  claims: z.array(text(2_000)).min(1).max(100).describe("One fact in each, understandable on its own."),
  evidence: text(MAX_FILE_BYTES).optional(),
  evidence_path: text(4_096).optional().describe("A file in the project."),
  start_line: z.int().min(1).optional(),
  end_line: z.int().min(1).optional(),
  thresholds: thresholdsInput,
});

const count = z.number();

const verifyOutput = z.object({
  claims: z.array(z.object({ claim: z.string(), ...claimVerdict.shape })),
  summary: z.object({
    supported: count,
    contradicted: count,
    not_addressed: count,
    conflicting: count,
    needs_review: count,
  }),
  all_supported: z.boolean(),
  evidence_chunks: count,
  evidence_path: z.string().optional(),
  thresholds: thresholdsOutput,
  est_cost_usd: z.number(),
  ...spendOutput,
});

export const VERIFY = askingTool({
  name: "jev_verify",
  description:
    "Check up to 100 claims against one source: a text (`evidence`) or a project file (`evidence_path`). Each comes " +
    "back supported, contradicted, not_addressed or conflicting, with the lines that decided it. It judges by the " +
    `source alone, and cannot count or calculate. ${GATE_MEANING}`,
  input: verifyInput,
  output: verifyOutput,
  async answer(given, inquiry) {
    const { thresholds } = inquiry;
    const passages = await evidenceOf(given, inquiry.settings);

    const checks = given.claims.map((claim) => {
      const question = claimQuestion(claim);
      return { claim, question, tokens: estimateTokens(question), findings: [] as Finding[] };
    });
    const batches = batchesOf(checks, checks.length, QUESTION_TOKENS_PER_REQUEST);
    const requests = passages.flatMap((passage, order) => batches.map((batch) => ({ passage, order, batch })));
    const questionTokens = checks.reduce((sum, { tokens }) => sum + tokens, 0) * passages.length;
    checkCallSize(requests.reduce((sum, { passage }) => sum + estimateTokens(passage.text), questionTokens));

    await inquiry.forEach(requests, async ({ passage: { text: evidence, ...where }, order, batch }) => {
      const answers = await inquiry.ask(
        { evidence },
        byLabel(batch, ({ question }) => question),
      );
      for (const [index, { findings }] of batch.entries()) {
        const answer = answers[labelOf(index)];
        if (answer) findings[order] = { ...answer, where };
      }
    });

    const claims = checks.map(({ claim, findings }) => ({ claim, ...weighFindings(findings, thresholds) }));
    const tally = (verdict: string) => claims.filter((claim) => claim.verdict === verdict).length;
    const needs_review = claims.filter(({ gate }) => gate !== "auto").length;
    return {
      claims,
      summary: {
        supported: tally("supported"),
        contradicted: tally("contradicted"),
        not_addressed: tally("not_addressed"),
        conflicting: tally("conflicting"),
        needs_review,
      },
      all_supported: tally("supported") === claims.length && needs_review === 0,
      evidence_chunks: passages.length,
      ...(given.evidence_path !== undefined && { evidence_path: given.evidence_path }),
      thresholds,
      est_cost_usd: inquiry.costUsd,
    };
  },
});

/** Checks each claim against one source. Long evidence is asked about in pieces, so none of it is left out. */
export const verify = VERIFY.run;

function claimQuestion(claim: string) {
  return {
    type: "choice",
    instructions: { ask: "Going by `evidence` alone, is `claim` true?", claim },
    // Jev leans toward the first option, and a false "supported" is the costly mistake.
    criteria: {
      not_addressed: "The evidence does not settle it.",
      contradicted: "The evidence shows that it is false.",
      supported: "The evidence states it or plainly implies it.",
    },
  } satisfies Question;
}

async function evidenceOf(given: z.infer<typeof verifyInput>, settings: ToolSettings): Promise<Passage[]> {
  const { evidence, evidence_path, start_line = 1, end_line } = given;
  requireExactlyOne({ evidence, evidence_path });
  const lines = await maskedLines(
    evidence_path === undefined ? (evidence ?? "") : await readEvidence(evidence_path, settings),
  );
  const passages = toPassages(lines.slice(start_line - 1, end_line), PASSAGE_SIZE, start_line);
  if (passages.length > 0) return passages;
  throw new Refusal(
    `The evidence has ${lines.length} lines, and no text from line ${start_line} to ${end_line ?? "its end"}.`,
  );
}

async function readEvidence(path: string, settings: ToolSettings): Promise<string> {
  const project = await Project.at(settings.projectRoot);
  const place = await project.locate(path);
  const file = "path" in place ? await project.read(place.path) : place;
  if ("skipped" in file) throw refusalFor(path, file.skipped);
  return file.text;
}
