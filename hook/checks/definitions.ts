import { ROUTE } from "../cli/claude/definition.ts";
import { TOOL } from "../tools/definition.ts";
import type { CheckDefinition, Policy } from "./definition.ts";
import { FILTER } from "./filter/definition.ts";
import { GATE } from "./gate/definition.ts";
import { HINTS } from "./hints/definition.ts";
import { NOTICE } from "./notice/definition.ts";
import { PROGRESS } from "./progress/definition.ts";
import { PROMPT } from "./prompt/definition.ts";
import { SCREEN } from "./screen/definition.ts";
import { STOP } from "./stop/definition.ts";
import { VERIFICATION } from "./verification/definition.ts";

/** Every check. They run side by side and are heard in this order, so a new one goes last. */
const DEFINITIONS = [GATE, VERIFICATION, STOP, NOTICE, SCREEN, PROGRESS, PROMPT, HINTS, FILTER, ROUTE, TOOL] as const;

export type Defined = (typeof DEFINITIONS)[number];

/** What the checks that have this part declare in it. */
export type Declared<Part extends keyof CheckDefinition> = Extract<Defined, Record<Part, unknown>>[Part];

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/** The members of one part of every definition, as one object. */
export type Merged<Part extends keyof CheckDefinition> = {
  [Name in KeysOf<Declared<Part>>]: Extract<Declared<Part>, Record<Name, unknown>>[Name];
};

export type Check = Defined["name"];
export type PolicyName = keyof Merged<"policies">;

export const CHECKS: readonly (CheckDefinition & { name: Check })[] = DEFINITIONS;

export function merged<Part extends "thresholds" | "inputs" | "switches" | "topLevels">(part: Part): Merged<Part> {
  return Object.assign({}, ...CHECKS.map((check) => check[part]));
}

/** `undefined` for a check of another tool, or of a later release. */
export function definitionOf(name: string | undefined): CheckDefinition | undefined {
  return CHECKS.find((check) => check.name === name);
}

export interface NamedPolicy extends Policy {
  name: PolicyName;
  check: Check;
}

export const POLICIES: readonly NamedPolicy[] = CHECKS.flatMap(({ name: check, policies = {} }) =>
  Object.entries(policies).map(([name, policy]) => ({ ...policy, name: name as PolicyName, check })),
);

export function policyNamed(name: PolicyName): NamedPolicy {
  return POLICIES.find((policy) => policy.name === name) as NamedPolicy;
}

/** Some lists that users see have an order of their own. It names the first, and the rest follow as they are. */
export function inOrder<Item extends { name: string }>(items: readonly Item[], ...first: Item["name"][]): Item[] {
  return [...new Set([...first.flatMap((name) => items.filter((item) => item.name === name)), ...items])];
}
