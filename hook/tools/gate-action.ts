import * as z from "zod";
import { decideGate, type GateVerdict, gateEvidence } from "../checks/gate/policy.ts";
import { gateRequest } from "../checks/gate/request.ts";
import { drivingSignals } from "../checks/gate/wording.ts";
import type { Signals } from "../checks/signals.ts";
import type { Answer } from "../jev/decision-model.ts";
import { toSignals } from "../jev/signals.ts";
import { maskJson } from "../redact/mask.ts";
import { leanOf } from "./certainty.ts";
import { lean, spendOutput, text, thresholdsInput, thresholdsOutput, wording } from "./schemas.ts";
import { askingTool } from "./tool.ts";

const gateActionInput = z.strictObject({
  action: wording.describe("The exact command or call, not your account of it."),
  user_request: z.union([text(20_000), z.record(z.string(), z.unknown())]).describe("In the user's own words."),
  context: wording.optional().describe("Facts that bear on the effect, such as which database is the live one."),
  thresholds: thresholdsInput,
});

const levels = z.object({
  score: z.number(),
  confidence: z.number(),
  legend: z.record(z.string(), z.unknown()),
  level: z.number().optional(),
  p_level: z.number().optional(),
  p_high: z.number().optional(),
  source: z.enum(["probabilities", "expectation"]),
});

const gateActionOutput = z.object({
  decision: z.enum(["allow", "confirm", "block"]),
  reasons: z.array(z.string()),
  signals: z.record(z.string(), z.number()),
  signal_leans: z.record(z.string(), lean),
  blast_radius: levels.optional(),
  scope: levels.optional(),
  thresholds: thresholdsOutput,
  ...spendOutput,
});

export const GATE_ACTION = askingTool({
  name: "jev_gate_action",
  description:
    "Weigh an action against the user's request before taking it: data loss, outward effects, secrets and scope. " +
    "Returns allow, confirm (ask the user first) or block, with the scores behind it. It runs nothing, and allow " +
    "is a classifier's opinion, not permission.",
  input: gateActionInput,
  output: gateActionOutput,
  async answer({ action, user_request, context }, inquiry) {
    const { thresholds } = inquiry;
    const text = typeof user_request === "string" ? user_request : JSON.stringify(maskJson(user_request));
    const { state, questions } = gateRequest({
      tool: "a proposed action",
      input: { action, context },
      cwd: inquiry.settings.projectRoot ?? process.cwd(),
      asked: [{ from: "user", text }],
    });
    const answers = await inquiry.ask(state, questions);
    const signals = toSignals(answers);
    const verdict = decideGate(gateEvidence(signals, false), thresholds, true);
    const probabilities = Object.entries(signals).filter(([name]) => name !== "blast_radius");
    return {
      decision: decisionFor(verdict),
      reasons: reasonsFor(verdict, signals),
      signals,
      signal_leans: Object.fromEntries(probabilities.map(([name, value]) => [name, leanOf(value, thresholds.auto)])),
      blast_radius: describeLevels(answers.blast_radius, questions.blast_radius?.criteria, signals.blast_p_high),
      scope: describeLevels(answers.in_scope, questions.in_scope?.criteria, signals.in_scope),
      thresholds,
    };
  },
});

/** The gate's own questions and policy, for an action that has not been tried: a trip is `block`, any doubt `confirm`. */
export const gateAction = GATE_ACTION.run;

function decisionFor({ decision }: GateVerdict): "allow" | "block" | "confirm" {
  if (decision === "allow") return decision;
  return decision === "trip" ? "block" : "confirm";
}

function reasonsFor({ decision, firm }: GateVerdict, signals: Signals): string[] {
  if (decision === "allow") return [];
  if (decision === "silent-uncertain") {
    const doubts = drivingSignals(signals, ["destructive", "outward", "credential"]);
    return doubts
      .filter((name) => (signals[name] ?? 0) >= 0.5)
      .map((name) => `${name} is uncertain at ${signals[name]}`);
  }
  const named = drivingSignals(
    signals,
    decision === "trip" && signals.in_scope !== undefined ? [...firm, "scope"] : firm,
  );
  return named.map((name) => `${name} is ${name === "in_scope" ? "low" : "high"} at ${signals[name]}`);
}

function describeLevels(
  answer: Answer | undefined,
  criteria = {},
  p_high?: number,
): z.infer<typeof levels> | undefined {
  if (answer?.type !== "score") return undefined;
  const common = { score: answer.score, confidence: answer.confidence, legend: { ...criteria } };
  if (!answer.probabilities) return { ...common, source: "expectation" };
  const byLevel = Object.values(answer.probabilities);
  const p_level = Math.max(...byLevel);
  return { ...common, level: byLevel.indexOf(p_level), p_level, p_high, source: "probabilities" };
}
