import type { PolicyName } from "../../hook/checks/definitions.ts";
import { PROMPT_KINDS } from "../../hook/checks/prompt/policy.ts";

export const SILENT = "silent";

/** What each policy can bring about, with the decisions behind it, other tools' too. Any other decision is silent. */
const OUTCOMES = {
  gate: { note: ["note", "advise"], trip: ["trip", "deny", "ask", "marker-pass"] },
  enforce: { ask: ["ask"], deny: ["deny"] },
  stop: { block: ["block", "claims-block"], "would-block": ["would-block"] },
  screen: { flagged: ["flagged"] },
  notice: { noticed: ["noticed"], emphatic: ["emphatic"] },
  prompt: { told: PROMPT_KINDS },
} satisfies Record<PolicyName, Record<string, readonly string[]>>;

/** Turns one policy's decisions into outcomes. */
export class Outcomes {
  /** `silent` is last. */
  readonly names: string[];
  private readonly codes: Map<string | undefined, number>;

  constructor(private readonly decisions: Record<string, readonly string[]>) {
    this.names = [...Object.keys(decisions), SILENT];
    this.codes = new Map(Object.values(decisions).flatMap((names, code) => names.map((name) => [name, code])));
  }

  /** An index into `names`. */
  code(decision: string | undefined): number {
    return this.codes.get(decision) ?? this.names.length - 1;
  }

  /** The decisions behind these outcomes, or with none named, behind any but `silent`. */
  decisionsOf(outcomes: readonly string[]): string[] {
    return (outcomes.length > 0 ? outcomes : this.names).flatMap((outcome) => this.decisions[outcome] ?? []);
  }

  of(decision: string | undefined): string {
    return this.names[this.code(decision)] as string;
  }
}

export const OUTCOMES_OF = Object.fromEntries(
  Object.entries(OUTCOMES).map(([policy, decisions]) => [policy, new Outcomes(decisions)]),
) as Record<PolicyName, Outcomes>;
