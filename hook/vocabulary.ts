import { CHECKS, type Check, type Declared, type Defined, inOrder } from "./checks/definitions.ts";

// The names that the checks declare.

export type { Check };
export type DecisionOf<Name extends Check> = Extract<Defined, { name: Name }>["decisions"][number];
export type Decision = DecisionOf<Check> | "error";
export type SignalName = Declared<"signals">[number];

type ByCheck<Part extends "decisions" | "signals"> = {
  [One in Extract<Defined, Record<Part, unknown>> as One["name"]]: One[Part];
};

export const DECISIONS = Object.fromEntries(
  CHECKS.map(({ name, decisions }) => [name, decisions]),
) as ByCheck<"decisions">;

/** In the order of the members of the `signals` column. */
export const SIGNALS = Object.fromEntries(
  inOrder(CHECKS, "gate", "screen", "notice").flatMap(({ name, signals }) => (signals ? [[name, signals]] : [])),
) as ByCheck<"signals">;
