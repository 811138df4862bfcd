import * as z from "zod";
import type { Answer } from "../jev/decision-model.ts";
import { type GateThresholds, gateOf } from "./certainty.ts";
import { gate } from "./schemas.ts";

const lineRange = z.object({ start_line: z.number(), end_line: z.number() });

export const claimVerdict = z.object({
  verdict: z.enum(["supported", "contradicted", "not_addressed", "conflicting"]),
  probabilities: z.record(z.string(), z.number()),
  confidence: z.number(),
  gate,
  where: lineRange.optional(),
});

/** What one piece of the evidence says about one claim. */
export type Finding = Extract<Answer, { type: "choice" }> & { where: z.infer<typeof lineRange> };

/** One verdict from those of all pieces. A piece that is silent on the claim does not count against one that speaks. */
export function weighFindings(findings: readonly Finding[], thresholds: GateThresholds): z.infer<typeof claimVerdict> {
  const speaking = findings.filter(({ choice }) => choice !== "not_addressed");
  if (speaking.length === 0) {
    const { probabilities, confidence } = findings.reduce((least, next) =>
      next.confidence < least.confidence ? next : least,
    );
    return { verdict: "not_addressed", probabilities, confidence, gate: gateOf(confidence, thresholds) };
  }
  const { choice, probabilities, confidence, where } = speaking.reduce((surest, next) =>
    next.confidence > surest.confidence ? next : surest,
  );
  const isFirm = (verdict: string) =>
    findings.some((finding) => (finding.probabilities[verdict] ?? 0) >= thresholds.auto);
  const opposed = speaking.some((finding) => finding.choice !== choice);
  if (opposed && isFirm("supported") && isFirm("contradicted")) {
    return { verdict: "conflicting", probabilities, confidence, gate: "escalate", where };
  }
  const alone = gateOf(confidence, thresholds);
  const verdict = choice === "supported" ? "supported" : "contradicted";
  return { verdict, probabilities, confidence, gate: opposed && alone === "auto" ? "review" : alone, where };
}
