import { FIELDS } from "../../hook/log/fields.ts";
import type { Settings } from "../../hook/options/settings.ts";
import { idOf } from "../../hook/rules/user/rule.ts";
import { reportCommand } from "../output/runnable.ts";
import { shellWord } from "../report/shell-word.ts";
import { addCommandOf, isLiftable, liftRuleFor, thisMachineIn, verdictOn } from "../rules/offers.ts";
import type { Explained } from "./why.ts";

export interface NextStep {
  purpose: string;
  command: string;
}

/** What can be done about a decision. `logs` are the words that give a command the same logs. */
export function nextSteps(record: Explained, logs: string, settings: Settings): NextStep[] {
  const command = (name: string, answer = ""): string => reportCommand(name, shellWord(record.id), answer, logs);
  const labels = [
    { purpose: "If it deserved to fire", command: command("label", "fire") },
    { purpose: "If it deserved silence", command: command("label", "quiet") },
  ];
  // A record without text may be someone else's, and gives nothing to make a rule or a case of.
  if (record.subject === undefined) return labels;
  const lift = record.decision === "trip" ? liftStep(record, settings) : undefined;
  const canBeCase = !record.imported_from && (record.scores.length > 0 || record.check === "gate");
  return [
    ...labels,
    ...(lift ? [lift] : []),
    ...(canBeCase ? [{ purpose: "To make a case", command: command("case") }] : []),
  ];
}

function liftStep(
  { rule, tool_name = "", subject = "", matched }: Explained,
  settings: Settings,
): NextStep | undefined {
  if (rule && settings.rules?.some((own) => own.action === "stop" && idOf(own) === rule)) {
    return { purpose: "To remove your rule", command: `jev-report rules remove ${shellWord(rule)}` };
  }
  if (!isLiftable(rule)) return undefined;
  const command = subject.length < FIELDS.subject.limit ? subject : (matched ?? "");
  const call = { tool: tool_name, command, machine: thisMachineIn(process.cwd()) };
  const narrow = liftRuleFor(call, settings, false);
  if (narrow) return { purpose: "To lift the rule for it", command: addCommandOf(narrow) };
  const today = verdictOn(call, settings);
  const isLifted = today.verdict === "judge" && today.rule !== undefined;
  if (isLifted) return undefined;
  return { purpose: "To lift the rule in this folder", command: addCommandOf({ action: "lift", rule, in: "." }) };
}
