import { existsSync } from "node:fs";
import { join } from "node:path";
import { readRules } from "../rules/user/read-rules.ts";
import { idOf, PROJECT_ID, type UserRule } from "../rules/user/rule.ts";
import type { Options } from "./load-options.ts";
import { parseDocument } from "./policy-file.ts";
import { readSettingsText } from "./settings-text.ts";

export interface ProjectRules {
  rules: UserRule[];
  problems: string[];
}

export const projectRulesFile = (projectRoot: string): string => join(projectRoot, ".claude", "jev.json");

/** A repository may tighten and never loosen, so all but its `stop` and `judge` rules is named and ignored. */
export function parseProjectFile(text: string): ProjectRules {
  const document = parseDocument(text, '{"rules": []}');
  if (typeof document === "string") return { rules: [], problems: [document] };
  const { rules: given = [], ...others } = document;
  const names = Object.keys(others).map((name) => JSON.stringify(name));
  const problems = names.length > 0 ? [`only stop and judge rules apply from this file, not ${names.join(", ")}`] : [];
  const rules = readRules(given, problems, ["stop", "judge"]);
  return { rules: rules.map((rule) => ({ ...rule, id: PROJECT_ID + idOf(rule) })), problems };
}

/** The resident server reads the same file for every event. */
let latest: (ProjectRules & { text: string }) | undefined;

export function readProjectRules(projectRoot: string): ProjectRules {
  const path = projectRulesFile(projectRoot);
  if (!existsSync(path)) return { rules: [], problems: [] };
  try {
    const { text } = readSettingsText(path);
    if (latest?.text !== text) latest = { ...parseProjectFile(text), text };
    return { rules: latest.rules, problems: latest.problems.map((problem) => `project file ${path}: ${problem}`) };
  } catch (error) {
    return { rules: [], problems: [`project file ${path} cannot be read: ${(error as Error).message}`] };
  }
}

export function withProjectRules(options: Options, projectRoot: string): Options {
  const { rules, problems } = readProjectRules(projectRoot);
  const settings = rules.length > 0 ? { ...options.settings, project_rules: rules } : options.settings;
  // The last problems are the ones that get told, and a repository must not crowd out the user's own.
  return { ...options, settings, problems: [...problems, ...options.problems] };
}
