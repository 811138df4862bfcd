import type * as z from "zod";
import type { DecisionModel, ModelCatalog } from "../jev/decision-model.ts";
import { evaluate, evaluateInput, evaluateOutput } from "./evaluate.ts";
import { gateAction, gateActionInput, gateActionOutput } from "./gate-action.ts";
import type { ToolSettings } from "./inquiry.ts";
import { listModels, listModelsInput, listModelsOutput } from "./list-models.ts";
import { nextStep, nextStepInput, nextStepOutput } from "./next-step.ts";
import { pick, pickInput, pickOutput } from "./pick.ts";
import { rank, rankInput, rankOutput } from "./rank.ts";
import { verify, verifyInput, verifyOutput } from "./verify.ts";

export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  output: z.ZodType;
  /** Checks its own input, so it may be handed anything. */
  run(model: DecisionModel & ModelCatalog, input: unknown, settings: ToolSettings): Promise<Record<string, unknown>>;
}

const GATE = "`gate` is auto (act on it), review (look first) or escalate (decide another way).";

export const TOOLS: readonly Tool[] = [
  {
    name: "jev_rank",
    description:
      "Find which of many files or texts are relevant to a query, by meaning, without reading them. Give exactly one " +
      "of `glob`, `paths` and `candidates`. Returns ids, or paths with line ranges, best first, and never the text. " +
      "`any_relevant` is the highest relevance: when it is low, nothing matched. A `score_spread` under 0.15 means " +
      "the query did not separate them, and a `choice_margin` under 0.10 is a tie for first. For exact strings, use grep.",
    input: rankInput,
    output: rankOutput,
    run: rank,
  },
  {
    name: "jev_pick",
    description:
      "Choose the one candidate that best answers a question, out of 2 to 240. `pick` is its id, or null when none " +
      `does. With \`fits\` under 0.3, the pick is only the nearest miss. ${GATE}`,
    input: pickInput,
    output: pickOutput,
    run: pick,
  },
  {
    name: "jev_verify",
    description:
      "Check up to 100 claims against one source: a text (`evidence`) or a project file (`evidence_path`). Each comes " +
      "back supported, contradicted, not_addressed or conflicting, with the lines that decided it. It judges by the " +
      `source alone, and cannot count or calculate. ${GATE}`,
    input: verifyInput,
    output: verifyOutput,
    run: verify,
  },
  {
    name: "jev_gate_action",
    description:
      "Weigh an action against the user's request before taking it: data loss, outward effects, secrets and scope. " +
      "Returns allow, confirm (ask the user first) or block, with the scores behind it. It runs nothing, and allow " +
      "is a classifier's opinion, not permission.",
    input: gateActionInput,
    output: gateActionOutput,
    run: gateAction,
  },
  {
    name: "jev_next_step",
    description:
      "Given a goal, the last step and its result, advise continue, retry, change_approach, ask_user or done. It " +
      "says done only when the result shows the whole goal reached, and retry only for a passing fault, before the " +
      "third attempt has failed.",
    input: nextStepInput,
    output: nextStepOutput,
    run: nextStep,
  },
  {
    name: "jev_evaluate",
    description:
      "Ask a fast classifier your own questions about one piece of material, and get probabilities. A question is a " +
      "noul (yes or no), a choice (one of several options) or a score (ordered levels). Make each one narrow " +
      `judgment, and send them together. It cannot write, calculate, compare dates or reason in steps. ${GATE}`,
    input: evaluateInput,
    output: evaluateOutput,
    run: evaluate,
  },
  {
    name: "jev_list_models",
    description: "List Jev's model aliases, and name the model that this plugin asks. It costs no tokens.",
    input: listModelsInput,
    output: listModelsOutput,
    run: listModels,
  },
];
