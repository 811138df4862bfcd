export declare const GATE_MODES: readonly ["off", "advisory", "strict", "enforce"];
/** In these modes a change inside the project is judged too. */
export declare const isStrict: (mode: string | undefined) => boolean;
export declare const FIRM_REASONS: readonly ["credential", "outward", "destructive", "wide", "scope"];
export declare const SUPPRESSIONS: readonly ["dup", "cap", "scope", "uncertain", "local-destructive"];
export declare const GATE_SIGNALS: readonly ["destructive", "rewrites_history", "discards_local_work", "outward_facing", "credential_exposure", "exfiltrates_secrets", "hardcodes_credential", "outside_workspace", "blast_radius", "blast_p_high", "in_scope", "mentions_target"];
export type GateMode = (typeof GATE_MODES)[number];
export type GateSignal = (typeof GATE_SIGNALS)[number];
export type FirmReason = (typeof FIRM_REASONS)[number];
export type Suppression = (typeof SUPPRESSIONS)[number];
