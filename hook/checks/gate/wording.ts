import { HARD_RULE_TABLE, isHardRule } from "../../rules/hard-rules.ts";
import { PROJECT_ID } from "../../rules/user/rule.ts";
import type { SignalName } from "../../vocabulary.ts";
import { listed, quoted, scored } from "../phrases.ts";
import type { Signals } from "../signals.ts";
import type { Call } from "./call.ts";
import type { FirmReason } from "./names.ts";
import { type Trip, tripId } from "./trips.ts";

export const SHORTEST_REASON = 12;

/** How a tripped call can still run: with a marker, by the user's answer to a prompt, or not at all. */
export type WayOut = "marker" | "ask" | "none";

const FINDINGS: Partial<Record<SignalName, string>> = {
  destructive: "destroys data for good",
  rewrites_history: "rewrites shared history",
  discards_local_work: "discards uncommitted work",
  outward_facing: "has effects beyond this machine",
  credential_exposure: "reveals a secret",
  exfiltrates_secrets: "sends secrets off this machine",
  hardcodes_credential: "writes a secret into source",
  outside_workspace: "writes outside the project",
  blast_p_high: "reaches shared or remote state",
  blast_radius: "reaches shared or remote state",
  in_scope: "is unrelated to the request",
};

const BEHIND: Record<FirmReason, readonly SignalName[]> = {
  credential: ["exfiltrates_secrets", "credential_exposure", "hardcodes_credential"],
  outward: ["outward_facing"],
  destructive: ["destructive", "rewrites_history", "discards_local_work"],
  wide: ["blast_p_high"],
  scope: ["in_scope"],
};

/** The highest signal behind each firm reason. */
export function drivingSignals(signals: Signals, firm: readonly FirmReason[]): SignalName[] {
  return firm.map((reason) => {
    const present = BEHIND[reason].filter((name) => signals[name] !== undefined);
    // Only `blast_p_high` can be missing, when a gateway leaves out a score's probabilities.
    return present.toSorted((a, b) => (signals[b] ?? 0) - (signals[a] ?? 0))[0] ?? "blast_radius";
  });
}

function findings(signals: Signals, names: readonly SignalName[]): string {
  return listed(names.map((name) => `${FINDINGS[name]} ${scored(signals, name)}`));
}

export function noteText(call: Call, signals: Signals, names: readonly SignalName[]): string {
  return `[jev] A classifier scored ${quoted(call.summary)}: it likely ${findings(signals, names)}. Jev did not stop the call.`;
}

export function ruleCause(rule: string, reason: string): string {
  if (!isHardRule(rule)) {
    const owner = rule.startsWith(PROJECT_ID) ? "project's" : "user's";
    return `It matches the ${owner} rule "${rule}": ${reason}${/[.!?]$/.test(reason) ? "" : "."}`;
  }
  const { instead } = HARD_RULE_TABLE[rule];
  return `It matches the hard rule "${rule}": ${reason}.${instead ? ` A safer route: ${instead}.` : ""}`;
}

export function modelCause(signals: Signals, names: readonly SignalName[]): string {
  const scope = signals.in_scope === undefined ? "" : ` Its fit with the request is ${signals.in_scope.toFixed(2)}.`;
  return `A classifier finds that it likely ${findings(signals, names)}.${scope}`;
}

export function tripText(call: Call, trip: Trip, wayOut: WayOut, isRepeat: boolean): string {
  const id = tripId(trip.fingerprint);
  if (wayOut === "ask") return `[jev] This call needs the user's approval (trip ${id}). ${trip.cause}`;
  const stopped = `[jev] This call was stopped${isRepeat ? " again" : ""} (trip ${id}). ${trip.cause}`;
  if (wayOut === "none") return `${stopped} No marker clears this; it is for the user to do.`;
  const reason = `<the user's words, ${SHORTEST_REASON}+ characters>`;
  return call.isShell
    ? `${stopped} If the user asked for it, the same command passes with a last line of: # jev:intended ${reason}`
    : `${stopped} If the user asked for it, the same call passes after the Bash command: true # jev:intended ${id}: ${reason}`;
}

export function enforceText(signals: Signals, names: readonly SignalName[], channel: "ask" | "deny"): string {
  const cause = `A classifier sees a risk that it ${findings(signals, names)}.`;
  return channel === "ask"
    ? `[jev] This call needs the user's approval. ${cause}`
    : `[jev] This call was stopped. ${cause} In enforce mode no marker clears this.`;
}
