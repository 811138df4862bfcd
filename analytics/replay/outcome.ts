import { POLICIES, type PolicyName, policyNamed } from "../../hook/checks/definitions.ts";

export const SILENT = "silent";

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
  POLICIES.map(({ name, outcomes }) => [name, new Outcomes(outcomes)]),
) as Record<PolicyName, Outcomes>;

/** Whether a policy found cause to speak, even if Claude had been told enough. */
export function fires(policy: PolicyName, decision = ""): boolean {
  return OUTCOMES_OF[policy].of(decision) !== SILENT || (policyNamed(policy).heldBack?.includes(decision) ?? false);
}
