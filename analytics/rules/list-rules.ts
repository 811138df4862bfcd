import type { Options } from "../../hook/options/load-options.ts";
import { projectRulesFile } from "../../hook/options/project-rules.ts";
import { idOf, type UserRule } from "../../hook/rules/user/rule.ts";
import type { GatedCall } from "../offline/backtest/tally.ts";
import { isOneOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { policyPath } from "./rules-file.ts";

export interface ListedRule extends UserRule {
  id: string;
  file: string;
  /** The calls that it decided, by the log. */
  logged: number;
  /** The calls in the transcripts that it decides, those from before it was written included. */
  past_calls: number;
}

export interface RuleList {
  file: string;
  rules: ListedRule[];
  wrappers: readonly string[];
}

export async function listRules(
  options: Options,
  projectRoot: string,
  calls: readonly GatedCall[],
  table: Table,
): Promise<RuleList> {
  const { rules = [], project_rules = [], wrappers = [] } = options.settings;
  const file = policyPath(options);
  const inFiles = [
    ...rules.map((rule) => ({ id: idOf(rule), ...rule, file })),
    ...project_rules.map(({ root, ...rule }) => ({
      id: idOf(rule),
      ...rule,
      file: projectRulesFile(projectRoot, root),
    })),
  ];
  const ids = inFiles.map(({ id }) => id);
  // A call can leave several records, such as a marker's and the trip's.
  const logged = await table.database.rows<{ rule: string; calls: number }>(
    `SELECT rule, count(DISTINCT coalesce(tool_use_id, id))::INTEGER AS calls FROM decisions WHERE ${isOneOf("rule", ids)} GROUP BY rule`,
  );
  const decided = calls.filter(({ rule }) => rule !== undefined);
  return {
    file,
    rules: inFiles.map((listed) => ({
      ...listed,
      logged: logged.find(({ rule }) => rule === listed.id)?.calls ?? 0,
      past_calls: decided.filter(({ rule }) => rule === listed.id).length,
    })),
    wrappers,
  };
}
