export const GATE_MODES = ["off", "advisory", "strict", "enforce"] as const;

/** In these modes a change inside the project is judged too. */
export const isStrict = (mode: string | undefined): boolean => mode === "strict" || mode === "enforce";

export const FIRM_REASONS = ["credential", "outward", "destructive", "wide", "scope"] as const;

export const SUPPRESSIONS = ["dup", "cap", "scope", "uncertain", "local-destructive"] as const;

export const GATE_SIGNALS = [
  "destructive",
  "rewrites_history",
  "discards_local_work",
  "outward_facing",
  "credential_exposure",
  "exfiltrates_secrets",
  "hardcodes_credential",
  "outside_workspace",
  "blast_radius",
  "blast_p_high",
  "in_scope",
  "mentions_target",
] as const;

export type GateMode = (typeof GATE_MODES)[number];
export type GateSignal = (typeof GATE_SIGNALS)[number];
export type FirmReason = (typeof FIRM_REASONS)[number];
export type Suppression = (typeof SUPPRESSIONS)[number];
