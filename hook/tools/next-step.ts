import * as z from "zod";
import { type Question, yesOrNo } from "../jev/decision-model.ts";
import type { GateThresholds } from "./certainty.ts";
import { spendOutput, text, thresholdsInput, thresholdsOutput } from "./schemas.ts";
import { askingTool } from "./tool.ts";

const MAX_ATTEMPTS = 3;

const QUESTIONS = {
  next: {
    type: "choice",
    instructions: "An agent works toward `goal`. It did `last_step` and got `result`. What should it do now?",
    criteria: {
      continue: "The step worked and more work remains.",
      retry: "The step failed by chance, and the same step may work if repeated.",
      change_approach: "The step failed or led nowhere, and repeating it would give the same result.",
      ask_user: "Going on needs a decision, a permission or a fact that only the user has.",
      done: "The whole goal is reached.",
    },
  },
  step_succeeded: yesOrNo(
    "Does `result` show that `last_step` worked?",
    "It did what it set out to do.",
    "It failed, wholly or in part.",
  ),
  error_is_transient: yesOrNo(
    "Does `result` show an error that may go away by itself?",
    "A timeout, a rate limit, a dropped connection, or a busy or locked resource.",
    "There is no error, or it needs a change to code, input or permissions.",
  ),
  goal_complete: yesOrNo(
    "Does `result` show that all of `goal` is reached?",
    "Every part of the goal is shown to be done.",
    "Some part is open, or the result does not show it.",
  ),
  result_relevant: yesOrNo(
    "Does `result` bear on `goal`?",
    "It tells something about progress toward the goal.",
    "It concerns something else.",
  ),
} satisfies Record<string, Question>;

const move = z.enum(["continue", "retry", "change_approach", "ask_user", "done"]);

const nextStepInput = z.strictObject({
  goal: text(20_000),
  last_step: text(20_000),
  result: z.string().describe("What the step returned, errors included."),
  attempts: z.int().min(1).default(1).describe("How often this step has been tried."),
  thresholds: thresholdsInput,
});

const nextStepOutput = z.object({
  next: move,
  reasons: z.array(z.string()),
  signals: z.object({
    step_succeeded: z.number(),
    error_is_transient: z.number(),
    goal_complete: z.number(),
    result_relevant: z.number(),
  }),
  choice_probabilities: z.record(z.string(), z.number()),
  confidence: z.number(),
  thresholds: thresholdsOutput,
  ...spendOutput,
});

type Output = z.infer<typeof nextStepOutput>;

export const NEXT_STEP = askingTool({
  name: "jev_next_step",
  description:
    "Given a goal, the last step and its result, advise continue, retry, change_approach, ask_user or done. It " +
    "says done only when the result shows the whole goal reached, and retry only for a passing fault, before the " +
    "third attempt has failed.",
  input: nextStepInput,
  output: nextStepOutput,
  async answer({ goal, last_step, result, attempts }, inquiry) {
    const { thresholds } = inquiry;
    const answers = await inquiry.ask({ goal, last_step, result }, QUESTIONS);
    const { choice, confidence, probabilities } = answers.next;
    const signals = {
      step_succeeded: answers.step_succeeded.noul,
      error_is_transient: answers.error_is_transient.noul,
      goal_complete: answers.goal_complete.noul,
      result_relevant: answers.result_relevant.noul,
    };
    const proposed = move.parse(choice);
    const correction = correct(proposed, { ...signals, confidence, attempts }, thresholds);
    return {
      next: correction?.next ?? proposed,
      reasons: [`Jev chose ${proposed} with confidence ${confidence}.`, ...(correction ? [correction.reason] : [])],
      signals,
      choice_probabilities: probabilities,
      confidence,
      thresholds,
    };
  },
});

/** Says what to do after a step. Jev proposes, and code holds `done` and `retry` to their evidence. */
export const nextStep = NEXT_STEP.run;

function correct(
  proposed: Output["next"],
  {
    confidence,
    attempts,
    goal_complete,
    error_is_transient,
  }: Output["signals"] & Record<"confidence" | "attempts", number>,
  { auto, review }: GateThresholds,
): { next: Output["next"]; reason: string } | undefined {
  if (confidence < review) return { next: "ask_user", reason: `That confidence is below ${review}.` };
  if (proposed === "done" && goal_complete < auto) {
    return { next: "continue", reason: `goal_complete is ${goal_complete}, and done needs ${auto}.` };
  }
  if (proposed !== "retry") return undefined;
  if (error_is_transient < auto) {
    return { next: "change_approach", reason: `error_is_transient is ${error_is_transient}, and retry needs ${auto}.` };
  }
  return attempts < MAX_ATTEMPTS
    ? undefined
    : { next: "change_approach", reason: `The step was tried ${attempts} times.` };
}
