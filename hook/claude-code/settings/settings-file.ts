import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { replacePrivate } from "../../files.ts";
import { isObject } from "../../json.ts";
import { claudeConfigDirectory } from "../../log/data-directory.ts";
import { namesIn } from "../../log/find-data.ts";
import { unlessItFails } from "../../unless-it-fails.ts";

export interface SettingsFile {
  path: string;
  /** Absent when there is no such file. */
  text?: string;
  settings: Record<string, unknown>;
}

/** Claude Code's settings files for the current directory. A later one overrides an earlier one. */
export function settingsPaths(env: NodeJS.ProcessEnv) {
  const project = join(process.cwd(), ".claude");
  return {
    user: join(claudeConfigDirectory(env), "settings.json"),
    project: join(project, "settings.json"),
    local: join(project, "settings.local.json"),
  };
}

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** The administrator's files, which override all others. */
export function readManagedSettings(env: NodeJS.ProcessEnv): SettingsFile[] {
  const folder = env.CLAUDE_CODE_MANAGED_SETTINGS_PATH || (MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code");
  const parts = join(folder, "managed-settings.d");
  const more = namesIn(parts).flatMap((name) => (name.endsWith(".json") ? join(parts, name) : []));
  return [join(folder, "managed-settings.json"), ...more].map((path) => ({ path, settings: readClaudeFile(path) }));
}

export function readSettingsFile(path: string): SettingsFile {
  if (!existsSync(path)) return { path, settings: {} };
  const text = readFileSync(path, "utf8");
  let settings: unknown;
  try {
    settings = JSON.parse(text.trim() || "{}");
  } catch (error) {
    // The parser's own message quotes the file, which may hold keys.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position ? ` near line ${text.trim().slice(0, Number(position)).split("\n").length}` : "";
    throw new Error(`${path} is not valid JSON${line}. Look for a comment, a trailing comma or a missing bracket.`);
  }
  if (!isObject(settings)) throw new Error(`${path} must hold a JSON object. Correct it and try again.`);
  return { path, text, settings };
}

/** A file that Claude Code or an administrator keeps. Reporting a damaged one is Claude Code's job. */
export function readClaudeFile(path: string): Record<string, unknown> {
  return unlessItFails(() => readSettingsFile(path).settings) ?? {};
}

/** Replaces the file in one step, keeping its indentation, line ends, mode and any link to it. Gives the backup's path. */
export function writeSettingsFile({ path, text }: SettingsFile, settings: object): string | undefined {
  const indent = /^[ \t]+(?=")/m.exec(text ?? "")?.[0] ?? "  ";
  const content = `${JSON.stringify(settings, null, indent)}\n`.replaceAll(
    "\n",
    text?.includes("\r\n") ? "\r\n" : "\n",
  );
  if (text === undefined) {
    replacePrivate(path, content, { flush: true });
    return undefined;
  }
  const backup = `${path}.${new Date().toISOString().replace(/[-:.]/g, "")}.bak`;
  const target = realpathSync(path);
  const { mode } = statSync(target);
  replacePrivate(backup, readFileSync(target), { flush: true });
  replacePrivate(target, content, { flush: true });
  chmodSync(target, mode);
  return backup;
}
