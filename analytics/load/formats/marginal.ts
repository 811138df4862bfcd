import { wrongType } from "../damage.ts";
import { NoDecision, type PeerFormat } from "./log-format.ts";

const BOOKKEEPING = new NoDecision("it is a Marginal ledger with no hook_decision line");
const ERASED = new NoDecision(
  "Marginal wrote it with the safe_telemetry privacy profile, which erases every decision. Record with local_full",
);

export const marginal: PeerFormat = {
  name: "marginal",
  vocabulary: "",
  limits: [
    {
      section: "told",
      text: "Marginal never speaks to Claude and never asks Jev: it counts toward the no-progress figure only.",
    },
    { section: "replay", text: "Marginal logs no scores, so its records are in no histogram and no replay." },
  ],
  // It logs every call that it watches, where we log only a repeat.
  quirks: { watched: `"check" = 'progress'` },
  recognises: (line) => line.schema_version !== undefined && line.event_id !== undefined,
  read(line) {
    if (line.event !== "hook_decision") return line.privacy_profile === "safe_telemetry" ? ERASED : BOOKKEEPING;
    // `recommended` and `reason_code` come from another check, and can disagree with this one.
    if (typeof line.recommended_stop !== "boolean") throw wrongType("recommended_stop", "true or false");
    return {
      imported_from: "marginal",
      id: line.event_id,
      ts: line.timestamp,
      seq: line.sequence,
      session_id: line.run_id,
      event: "PreToolUse",
      check: "progress",
      decision: line.recommended_stop ? "no-progress" : "progress",
      fingerprint: line.semantic_key,
    };
  },
};
