import { slot } from "../../session/session.ts";
import { boolean, fields, list, optional, type TypeOf, text } from "../../session/shape.ts";

export const MOST_STEPS = 24;

const STEP = fields({
  agent: optional(text),
  /** It only looked at something. */
  minor: boolean,
  tool: text,
  input: text,
  outcome: text,
  wrote: optional(text),
  output: optional(text),
});

export type Step = TypeOf<typeof STEP>;

/** What was done in this turn, oldest first. */
export const DIGEST = slot({ name: "digest", lasts: "turn", shape: list(STEP), initial: [] });

/** When it is full, minor steps go first, so that a long search cannot push out an edit or a failed test. */
export function withStep(steps: readonly Step[], step: Step): Step[] {
  const all = [...steps, step];
  const dropped = all.length > MOST_STEPS ? (all.find(({ minor }) => minor) ?? all[0]) : undefined;
  return all.filter((each) => each !== dropped);
}
