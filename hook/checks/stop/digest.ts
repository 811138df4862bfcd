import { slot } from "../../session/session.ts";
import { boolean, fields, list, number, optional, type TypeOf, text } from "../../session/shape.ts";

const MOST_STEPS = 24;

const STEP = fields({
  agent: optional(text),
  /** It only looked at something, and that went well. */
  minor: boolean,
  tool: text,
  input: text,
  outcome: text,
  wrote: optional(text),
  output: optional(text),
});
const SHAPE = fields({ steps: list(STEP), leftOut: number });

export type Step = TypeOf<typeof STEP>;
export type Digest = TypeOf<typeof SHAPE>;

/** What was done in this turn, oldest first. */
export const DIGEST = slot({ name: "digest", lasts: "turn", shape: SHAPE, initial: { steps: [], leftOut: 0 } });

/** When it is full, minor steps go first, so that a long search cannot push out an edit or a failed test. */
export function withStep({ steps, leftOut }: Digest, step: Step): Digest {
  const all = [...steps, step];
  if (all.length <= MOST_STEPS) return { steps: all, leftOut };
  const oldestMinor = all.findIndex(({ minor }) => minor);
  return { steps: all.toSpliced(Math.max(0, oldestMinor), 1), leftOut: leftOut + 1 };
}
