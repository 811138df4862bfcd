import { isSubstantial } from "./prompts.ts";
import { slot } from "./session.ts";
import { fields, list, number, oneOf, optional, type TypeOf, text } from "./shape.ts";

const KEPT = { answer: 8, plan: 1 };

const APPROVAL = fields({
  kind: oneOf("answer", "plan"),
  question: optional(text),
  text,
  /** How many of the kept prompts came before it. */
  after: number,
});

export type Approval = TypeOf<typeof APPROVAL>;

/** What the user settled in a dialog, oldest first. They are kept apart, so that they push out no prompt. */
export const APPROVALS = slot({ name: "approvals", lasts: "session", shape: list(APPROVAL), initial: [] });

export function withApprovals(earlier: readonly Approval[], added: readonly Approval[]): Approval[] {
  const isRepeated = ({ question, text }: Approval): boolean =>
    added.some((fresh) => fresh.question === question && fresh.text === text);
  const all = [...earlier.filter((each) => !isRepeated(each)), ...added];
  return all.filter(({ kind }, place) => all.slice(place).filter((later) => later.kind === kind).length <= KEPT[kind]);
}

/** Once the prompts have changed from `before` to `now`. An approval is forgotten with the requests before it. */
export function amongPrompts(approvals: readonly Approval[], before: readonly string[], now: readonly string[]) {
  return approvals.flatMap((approval): Approval[] => {
    const earlier = before.slice(0, approval.after);
    if (earlier.some(isSubstantial) && !earlier.some((prompt) => isSubstantial(prompt) && now.includes(prompt)))
      return [];
    // Counted from the start, since a prompt that was typed again has moved to the end.
    const later = now.findIndex((prompt) => !earlier.includes(prompt));
    return [{ ...approval, after: later < 0 ? now.length : later }];
  });
}
