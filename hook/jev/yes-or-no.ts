import type { Question, Wording } from "./decision-model.ts";

/** A yes/no question with both criteria, which some gateways demand. */
export function yesOrNo(instructions: Wording, yes: string, no: string): Extract<Question, { type: "noul" }> {
  return { type: "noul", instructions, criteria: { true: yes, false: no } };
}
