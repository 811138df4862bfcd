import { existsSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { readRules } from "../rules/user/read-rules.ts";
import { idOf, PROJECT_ID, type UserRule } from "../rules/user/rule.ts";
import { topOf } from "../rules/worktrees.ts";
import type { Options } from "./load-options.ts";
import { parseDocument } from "./policy-file.ts";
import { readSettingsText } from "./settings-text.ts";

export interface ProjectRules {
  rules: UserRule[];
  problems: string[];
}

export const projectRulesFile = (projectRoot: string, root = "."): string =>
  join(projectRoot, root, ".claude", "jev.json");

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

/** The resident server reads the same files for every event. They are kept by their way up from the project. */
const latest = new Map<string | undefined, ProjectRules & { text: string }>();

/** A session that starts in a subfolder must not shed its repository's rules, so every file up to the top counts. */
export function readProjectRules(projectRoot: string): ProjectRules {
  // A transcript may name a folder of another kind of system.
  const top = (isAbsolute(projectRoot) && topOf(projectRoot)) || projectRoot;
  const depth = relative(projectRoot, top).split("..").length - 1;
  const above = Array.from({ length: depth }, (_, level) => `${"../".repeat(level)}..`);
  const files = [undefined, ...above].map((root) => readFile(projectRoot, root));
  return { rules: files.flatMap(({ rules }) => rules), problems: files.flatMap(({ problems }) => problems) };
}

function readFile(projectRoot: string, root: string | undefined): ProjectRules {
  const path = projectRulesFile(projectRoot, root);
  if (!existsSync(path)) return { rules: [], problems: [] };
  try {
    const { text } = readSettingsText(path);
    let file = latest.get(root);
    if (file?.text !== text) {
      const { rules, problems } = parseProjectFile(text);
      file = { rules: root ? rules.map((rule) => ({ ...rule, root })) : rules, problems, text };
      latest.set(root, file);
    }
    return { rules: file.rules, problems: file.problems.map((problem) => `project file ${path}: ${problem}`) };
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
