import { VERIFICATION_KINDS, type VerificationKind } from "../../checks/verification/kinds.ts";
import { commandReadsSecret } from "../secret-reads/shell-secrets.ts";
import { effectOf } from "./effect-of.ts";
import { onlyRunsChecks } from "./only-checks.ts";
import { readCommand } from "./read-command.ts";
import { assumePlain, type Dialect } from "./script.ts";

/** What may leave of a command's output, besides its exit status: all of it, the lines that announce a failure, or none. */
export type Disclosure = "output" | "failures" | "nothing";

export interface CommandDescription {
  /** It only looks at things, so words of failure in its output are content and not news. */
  inspection: boolean;
  /** The kinds of check that it runs, in the order of `VERIFICATION_KINDS`. */
  kinds: VerificationKind[];
  /** A check can fail while the command succeeds: it is piped, backgrounded, or followed by `;` or `|| true`. */
  statusHidden: boolean;
  /** No program that acts comes after its last check, so a failure is not the fault of, say, a `git push`. */
  endsInCheck: boolean;
  /** It may change files, other than the output of a check. */
  mayWrite: boolean;
  disclosure: Disclosure;
}

/** What a command is for, as the checks that follow a tool call need to know it. */
export function describeCommand(
  command: string,
  dialect: Dialect = "bash",
  wrappers: readonly string[] = [],
): CommandDescription {
  const { steps, opaque } = readCommand(command, dialect, wrappers);
  const effects = steps.map((step) => ({ step, ...effectOf({ ...step, args: step.args.map(assumePlain) }) }));
  const checks = effects.filter(({ kinds }) => kinds.length > 0);
  const mayWrite =
    Boolean(opaque) ||
    effects.some(({ step, concern }) => concern || step.foreign || step.wrapperDoubt || step.writes.length > 0);
  const inspection = !mayWrite && checks.length === 0;
  return {
    inspection,
    kinds: VERIFICATION_KINDS.filter((kind) => checks.some(({ kinds }) => kinds.includes(kind))),
    statusHidden: checks.some(({ step }) => step.statusHidden),
    endsInCheck: Boolean(effects.findLast(({ kinds, concern }) => kinds.length > 0 || concern)?.kinds.length),
    mayWrite,
    disclosure: inspection ? "nothing" : disclosureOf(command, dialect, wrappers),
  };
}

function disclosureOf(command: string, dialect: Dialect, wrappers: readonly string[]): Disclosure {
  if (onlyRunsChecks(command, dialect, wrappers)) return "output";
  return commandReadsSecret(command, dialect, wrappers) ? "nothing" : "failures";
}
