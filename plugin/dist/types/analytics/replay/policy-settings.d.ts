import { type Check, type PolicyName } from "../../hook/checks/definitions.js";
import type { GateMode } from "../../hook/checks/gate/names.js";
import type { PolicyInputs } from "../../hook/checks/policy-inputs.js";
import { type AllThresholds } from "../../hook/checks/thresholds.js";
import type { PolicyChanges } from "../../hook/options/policy-file.js";
import type { Ruling } from "../table/walk.js";
/** What a record can be decided under. */
export interface PolicySettings {
    mode: GateMode;
    bars: AllThresholds;
    inputs: PolicyInputs;
}
/** The policies as replays list them. */
export declare const REPLAYED: import("../../hook/checks/definitions.js").NamedPolicy[];
/** A check that has policies. Its usual one bears its name. */
export type JudgingCheck = Check & PolicyName;
export declare const checkOf: (policy: PolicyName) => JudgingCheck;
export declare const REPLAYED_CHECKS: ("gate" | "notice" | "prompt" | "screen" | "stop")[];
/** The policy that decided a record, or `undefined` when there is nothing to replay. */
export declare function policyOf(ruling: Ruling): PolicyName | undefined;
/** What a record ran under. A log that does not say ran on the defaults. */
export declare function loggedSettings({ policy, thresholds }: Pick<Ruling, "policy" | "thresholds">): PolicySettings;
/** The same for `auto` alone, which is far quicker. */
export declare const loggedAuto: ({ thresholds }: Pick<Ruling, "thresholds">) => number;
export declare function withChanges(settings: PolicySettings, { gate, bars }: PolicyChanges): PolicySettings;
/** The settings with each of a policy's firing thresholds moved. One that is switched off stays off. */
export declare function withFiringMoved(policy: PolicyName, logged: PolicySettings, move: (threshold: number) => number): PolicySettings;
