import type { Question } from "../../jev/decision-model.ts";
import type { PromptKind } from "./policy.ts";

export const PROMPT_QUESTIONS = {
  kind: {
    type: "choice",
    instructions: "A user gave `request` to a coding agent. What kind of task is it?",
    criteria: {
      question: "It wants an answer or an explanation, and no change.",
      small_mechanical_edit: "A small change that is fully spelled out, such as a rename, a typo or a version number.",
      multi_file_implementation: "A feature or refactoring that spans several files.",
      debugging_unknown_cause: "Something misbehaves, and the cause has yet to be found.",
      design_or_planning: "It wants options, an architecture or a plan, before any code.",
      risky_change: "It touches production, stored data, credentials, payments or shared history, and is hard to undo.",
      review_or_audit: "It wants existing code or a change examined for faults.",
      other: "None of these.",
    } satisfies Record<PromptKind, string>,
  },
  ambiguity: {
    type: "score",
    instructions: "How clear is the result that `request` asks for? It may build on `earlier_requests`.",
    criteria: [
      "Clear: it has one sensible reading.",
      "Details are open, and the code or common practice would settle them.",
      "Unclear: sensible readings lead to very different work, and only the user can choose.",
    ],
  },
} satisfies Record<string, Question>;
