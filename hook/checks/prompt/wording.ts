import { listed, scored } from "../phrases.ts";
import type { Signals } from "../signals.ts";
import type { PromptKind, PromptVerdict } from "./policy.ts";

const KINDS: Record<PromptKind, string> = {
  question: "a question that asks for no change",
  small_mechanical_edit: "a small, mechanical edit",
  multi_file_implementation: "work that spans several files",
  debugging_unknown_cause: "a fault whose cause is not yet known",
  design_or_planning: "a request for a design or a plan",
  risky_change: "a change that is hard to undo",
  review_or_audit: "a review of existing work",
  other: "none of the usual kinds of coding task",
};

export function promptText(signals: Signals, { decision, ambiguous }: PromptVerdict): string | undefined {
  const readings = [
    ...(decision === "low-confidence" ? [] : [`as ${KINDS[decision]} ${scored(signals, `kind.${decision}`)}`]),
    ...(ambiguous ? [`as open to very different readings ${scored(signals, "ambiguity_p_high")}`] : []),
  ];
  return readings.length > 0 ? `[jev] A classifier reads this prompt ${listed(readings)}.` : undefined;
}
