import type { Options } from "../../hook/options/load-options.ts";
import { withProjectRules } from "../../hook/options/project-rules.ts";
import { optionsInForce } from "../../hook/options/settings-in-force.ts";
import { maskSecrets } from "../../hook/redact/mask.ts";
import { withoutKey } from "../../hook/redact/without-key.ts";
import { liveMachine } from "../../hook/rules/machine.ts";
import { idOf, PROJECT_ID, type UserRule } from "../../hook/rules/user/rule.ts";
import { InputError } from "../errors.ts";
import { loadLogs } from "../load/load-logs.ts";
import { maskListed } from "../offline/backtest/mask-listed.ts";
import { confirm } from "../output/confirm.ts";
import { printDocument, printJson, warn } from "../output/present.ts";
import type { Document } from "../render/document.ts";
import { paragraph } from "../render/facts.ts";
import type { Table } from "../table/table.ts";
import { describeEffect, describeList, describeSuggestions } from "./describe-rules.ts";
import { listRules, type RuleList } from "./list-rules.ts";
import { isLiftable } from "./offers.ts";
import { playPast } from "./past-calls.ts";
import { pitfallOf } from "./pitfalls.ts";
import { policyPath, RulesFile } from "./rules-file.ts";
import { shellCalls, suggest } from "./suggest.ts";

export interface RulesFlags {
  transcripts?: string[];
  json?: boolean;
  yes?: boolean;
}

const UNTIL_MENDED = 'until the file\'s faults are mended. "jev-report rules" names them.';

const projectRoot = (): string => process.env.CLAUDE_PROJECT_DIR || process.cwd();

/** The options in force here, with a warning for all that keeps a rule from working. */
function optionsHere(): Options {
  const options = withProjectRules(optionsInForce(process.env), projectRoot());
  for (const problem of options.problems) warn(maskSecrets(withoutKey(problem, options.apiKey)));
  if (options.settings.gate === "off") warn("The gate is off, so no rule applies.");
  else if (options.settings.observe) warn("observe is on, so a rule is logged and stops nothing.");
  return options;
}

/** While the file has a fault, its last good version has a say. */
function isInForce(id: string): boolean {
  return optionsInForce(process.env).settings.rules?.some((rule) => idOf(rule) === id) ?? false;
}

async function withLog<Result>(use: (table: Table) => Promise<Result>): Promise<Result> {
  const { table } = await loadLogs([], { withText: ["subject", "tool_use_id"], onWarning: warn });
  return use(table).finally(() => table.close());
}

export async function showRules({ transcripts = [], json }: RulesFlags): Promise<void> {
  const options = optionsHere();
  const { rules = [], project_rules = [], wrappers = [] } = options.settings;
  let list: RuleList = { file: policyPath(options), rules: [], wrappers };
  // With no rule there is nothing to count, and the log and the transcripts may be long.
  if (rules.length + project_rules.length > 0) {
    const { calls } = await playPast(transcripts, options);
    list = await withLog((table) => listRules(options, projectRoot(), calls, table));
  }
  if (json) printJson({ schema: 1, ...list });
  else printDocument(describeList(list));
}

export async function addRule(rule: UserRule, { transcripts = [], yes }: RulesFlags): Promise<void> {
  const options = optionsHere();
  const [path, id] = [policyPath(options), idOf(rule)];
  const twin = new RulesFile(path).twinOf(rule);
  if (twin)
    throw new InputError(
      `${path} has the rule ${twin} already. To change it, first run: jev-report rules remove ${twin}`,
    );

  const { settings: baseline } = options;
  const settings = { ...baseline, rules: [...(baseline.rules ?? []), rule] };
  const played = await playPast(transcripts, options, { settings, baseline });
  maskListed(played);
  const { backtest, calls } = played;
  const decided = calls.filter((call) => call.rule === id).length;
  const pitfall = pitfallOf(rule, baseline, liveMachine(process.cwd(), process.env, options.policyFile));
  const hints: Document = pitfall ? [{ kind: "list", items: [pitfall] }] : [];
  printDocument([...describeEffect(rule, withoutKey(backtest, options.apiKey), decided), ...hints]);
  process.stdout.write("\n");
  if (!yes) await confirm(`Save it in ${path}?`, "saved");

  // The file may have changed while the question was open.
  const file = new RulesFile(path);
  await file.save([...file.rules, rule]);
  printDocument([
    paragraph(
      `Saved in ${path}. It ${isInForce(id) ? "applies from the next call." : `does not apply ${UNTIL_MENDED}`} To undo it:`,
    ),
    { kind: "commands", lines: [`jev-report rules remove ${id}`] },
  ]);
}

export async function removeRule(id: string): Promise<void> {
  const file = new RulesFile(policyPath(optionsInForce(process.env)));
  const { ids } = file;
  if (id.startsWith(PROJECT_ID))
    throw new InputError(`${id} belongs to a project. Remove it from that project's .claude/jev.json.`);
  if (isLiftable(id) && !ids.includes(id))
    throw new InputError(
      `${id} is built in. To set it aside in one folder: jev-report rules add lift ${id} --in FOLDER`,
    );
  if (!ids.includes(id))
    throw new InputError(`${file.path} has no rule ${JSON.stringify(id)}. "jev-report rules" lists the ids.`);
  await file.save(file.rules.filter((_, place) => ids[place] !== id));
  const removed = file.rules.filter((_, place) => ids[place] === id).map((rule) => JSON.stringify(rule));
  printDocument([paragraph(`Removed from ${file.path}:`), { kind: "commands", lines: removed }]);
  if (isInForce(id)) warn(`The rule stays in force ${UNTIL_MENDED}`);
}

export async function suggestRules({ transcripts = [], json }: RulesFlags): Promise<void> {
  const options = optionsHere();
  const { backtest, calls } = await playPast(transcripts, options);
  const suggestions = suggest(
    await withLog((table) => shellCalls(calls, table)),
    options.settings,
    backtest.latency.ms,
  );
  if (json) printJson({ schema: 1, ...suggestions });
  else printDocument(describeSuggestions(suggestions));
}
