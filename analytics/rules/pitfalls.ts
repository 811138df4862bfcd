import type { Machine } from "../../hook/rules/machine.ts";
import { tightens, type UserRule, type UserRules } from "../../hook/rules/user/rule.ts";
import { patternOf } from "../../hook/rules/user/rulebook.ts";
import { addCommandOf, isLiftable, verdictOn } from "./offers.ts";

interface Pitfall {
  text: string;
  /** Adds the rule that was probably meant. */
  command: string;
}

/** Where a new rule will not do what its words suggest. Past calls cannot show that: there may be none. */
export function pitfallOf(rule: UserRule, inForce: UserRules, machine: Machine): Pitfall | undefined {
  const pattern = patternOf(rule);
  if (typeof pattern !== "object" || pattern.kind !== "command") return undefined;
  const words = `${pattern.program} ${pattern.args}`.trimEnd();
  if (tightens(rule) && !words.endsWith("*")) {
    return {
      text: "It matches only when no further argument follows. To cover any arguments:",
      command: addCommandOf({ ...rule, match: rule.match?.replace(/\s*\)$/, " *)") }),
    };
  }
  if (rule.action !== "skip" && rule.action !== "judge") return undefined;
  const command = words.replace(/ \*$/, "");
  const { rule: broken } = verdictOn({ tool: pattern.tool, command, machine }, inForce);
  if (!isLiftable(broken)) return undefined;
  return {
    text: `The hard rule ${broken} will still stop "${command}", since only a lift sets one aside:`,
    command: addCommandOf({ ...rule, action: "lift", rule: broken }),
  };
}
