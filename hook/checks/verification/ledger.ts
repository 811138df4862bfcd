import { slot } from "../../session/session.ts";
import { boolean, fields, list, oneOf, optional, type TypeOf, text } from "../../session/shape.ts";
import { VERIFICATION_KINDS } from "./kinds.ts";

const RESULT = fields({
  kind: oneOf(...VERIFICATION_KINDS),
  passed: boolean,
  command: text,
  agent: optional(text),
  /** Something may have been written since this failure. */
  outdated: optional(boolean),
});

export type CheckResult = TypeOf<typeof RESULT>;

/** The latest result of each kind of check. A new prompt mends no test, so it outlasts the turn. */
export const LEDGER = slot({ name: "ledger", lasts: "session", shape: list(RESULT), initial: [] });
