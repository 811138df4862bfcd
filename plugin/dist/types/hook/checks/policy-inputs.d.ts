import { type Merged } from "./definitions.js";
type Inputs = Merged<"inputs">;
/** Every input of a decision besides its signals and thresholds, so that it can be replayed. */
export type PolicyInputs = {
    [Name in keyof Inputs]?: Inputs[Name] extends readonly (infer Word)[] ? Word : boolean;
};
export declare const POLICY_INPUTS: Record<string, "flag" | readonly string[]>;
export {};
