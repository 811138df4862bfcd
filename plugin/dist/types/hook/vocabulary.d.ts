import { type Check, type Declared, type Defined } from "./checks/definitions.js";
export type { Check };
export type DecisionOf<Name extends Check> = Extract<Defined, {
    name: Name;
}>["decisions"][number];
export type Decision = DecisionOf<Check> | "error";
export type SignalName = Declared<"signals">[number];
type ByCheck<Part extends "decisions" | "signals"> = {
    [One in Extract<Defined, Record<Part, unknown>> as One["name"]]: One[Part];
};
export declare const DECISIONS: ByCheck<"decisions">;
/** In the order of the members of the `signals` column. */
export declare const SIGNALS: ByCheck<"signals">;
