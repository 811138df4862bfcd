import { JevError } from "../jev/decision-model.ts";
import type { DecisionRecord } from "./record.ts";

export function errorFields(error: unknown): Pick<DecisionRecord, "decision" | "error_kind" | "error"> {
  return error instanceof JevError
    ? { decision: "error", error_kind: error.kind, error: error.message }
    : { decision: "error", error_kind: "crash", error: String(error) };
}
