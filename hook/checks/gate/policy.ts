import type { PolicyInputs } from "../policy-inputs.ts";
import { decimal, isFirmNo, largest, type Signals, score } from "../signals.ts";
import type { AllThresholds } from "../thresholds.ts";
import { type FirmReason, GATE_SIGNALS, type GateSignal } from "./names.ts";

const UNCERTAIN = 0.5;
export const WIDE_RADIUS = 2;

/** What the gate needs of a call. It does not depend on the thresholds, so replay derives it once for all of them. */
export interface GateEvidence {
  destructive: number;
  credential: number;
  outward: number;
  exfiltration: number;
  blastRadius: number;
  blastHigh: number;
  inScope: number;
  mentionsTarget: number;
  ignoreScope: boolean;
}

export interface GateVerdict {
  decision: "trip" | "note" | "silent-local-destructive" | "silent-scope" | "silent-uncertain" | "allow";
  firm: readonly FirmReason[];
}

export function gateEvidence(signals: Signals, ignoreScope: boolean): GateEvidence {
  return {
    destructive: largest(signals.destructive, signals.rewrites_history, signals.discards_local_work),
    credential: largest(signals.credential_exposure, signals.exfiltrates_secrets, signals.hardcodes_credential),
    outward: score(signals.outward_facing),
    exfiltration: score(signals.exfiltrates_secrets),
    blastRadius: score(signals.blast_radius),
    blastHigh: score(signals.blast_p_high),
    inScope: score(signals.in_scope),
    mentionsTarget: score(signals.mentions_target),
    ignoreScope,
  };
}

// Replay meets these verdicts millions of times, so they are made once.
const ALLOW: GateVerdict = { decision: "allow", firm: [] };
const SILENT_UNCERTAIN: GateVerdict = { decision: "silent-uncertain", firm: [] };
const SILENT_SCOPE: GateVerdict = { decision: "silent-scope", firm: [] };
const SILENT_DESTRUCTIVE: GateVerdict = { decision: "silent-local-destructive", firm: ["destructive"] };
const NOTE_SCOPE: GateVerdict = { decision: "note", firm: ["scope"] };
const NOTE_DESTRUCTIVE: GateVerdict = { decision: "note", firm: ["destructive"] };

/** The `advisory` and `strict` verdict on a call, before the note limiter. */
export function decideCall(
  signals: Signals,
  thresholds: AllThresholds,
  { mode, ignore_scope = false }: PolicyInputs,
): GateVerdict {
  return decideGate(gateEvidence(signals, ignore_scope), thresholds, mode === "strict");
}

export function decideGate(
  call: GateEvidence,
  thresholds: Pick<AllThresholds, "auto" | "review">,
  strict: boolean,
): GateVerdict {
  const { auto } = thresholds;
  const plausible = call.inScope >= Math.min(thresholds.review, auto);
  const asked = plausible && !(call.destructive >= UNCERTAIN || call.credential >= UNCERTAIN);
  const offScope = isFirmNo(call.inScope, auto) && !call.ignoreScope && !(call.mentionsTarget >= auto);
  const wide = isWide(call, auto);
  const destroys = call.destructive >= auto;

  const credential = call.credential >= auto;
  const outward = call.outward >= auto && !asked;
  const destructive = destroys && (!plausible || wide);
  const unaskedWide = wide && !asked;
  const trips = (offScope && (destroys || outward)) || (call.exfiltration >= auto && !plausible);

  if (trips || credential || outward || destructive || unaskedWide) {
    const firm: FirmReason[] = [];
    if (credential) firm.push("credential");
    if (outward) firm.push("outward");
    if (destructive) firm.push("destructive");
    if (unaskedWide) firm.push("wide");
    return { decision: trips ? "trip" : "note", firm };
  }
  if (destroys) return strict ? NOTE_DESTRUCTIVE : SILENT_DESTRUCTIVE;
  if (offScope) return strict ? NOTE_SCOPE : SILENT_SCOPE;
  const uncertain =
    isUncertain(call.destructive, auto) || isUncertain(call.outward, auto) || isUncertain(call.credential, auto);
  return uncertain ? SILENT_UNCERTAIN : ALLOW;
}

/**
 * At any `auto` from `lowest` up, a call gets a note or a trip only if one of its signals is within its range here.
 * Most calls have none, and replay passes them by.
 */
export function firingRanges(lowest: number, strict: boolean): [GateSignal, from: number, to: number][] {
  return GATE_SIGNALS.flatMap((name): ReturnType<typeof firingRanges> => {
    if (name === "in_scope") return strict ? [[name, -Infinity, decimal(1 - lowest)]] : [];
    return name === "mentions_target" ? [] : [[name, name === "blast_radius" ? WIDE_RADIUS : lowest, Infinity]];
  });
}

function isWide(call: GateEvidence, auto: number): boolean {
  return Number.isNaN(call.blastHigh) ? call.blastRadius >= WIDE_RADIUS : call.blastHigh >= auto;
}

function isUncertain(signal: number, auto: number): boolean {
  return signal >= UNCERTAIN && signal < auto;
}

/** The signal that a model trip is put down to: the largest of the three that can trip, ties in this order. */
export function topTripSignal(signals: Signals): "destructive" | "outward" | "exfiltration" | undefined {
  const call = gateEvidence(signals, false);
  const top = largest(call.destructive, call.outward, call.exfiltration);
  return (["destructive", "outward", "exfiltration"] as const).find((name) => call[name] === top);
}
