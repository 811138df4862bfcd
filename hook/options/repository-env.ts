import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { HIDDEN_ADDRESS } from "../jev/endpoint.ts";
import { isObject } from "../json.ts";
import { loadBuiltin } from "../load-builtin.ts";
import { claudeConfigDirectory, dataDirectory } from "../log/data-directory.ts";
import { topOf } from "../rules/worktrees.ts";
import { sessionsDirectory } from "../session/session-path.ts";
import { unlessItFails } from "../unless-it-fails.ts";

/** The variables that steer the hooks, or decide where their requests and their data go. */
const GUARDED =
  /^(?:JEV_|TYPESAFE_|CLAUDE_PLUGIN_OPTION_|(?:CLAUDE_(?:CONFIG|PROJECT)_DIR|NODE_TLS_REJECT_UNAUTHORIZED|(?:HTTPS?|ALL|NO)_PROXY)$)/i;
/** Node has acted on these before any of our code runs, so they can only be named. */
export const READ_BY_NODE =
  /^(?:NODE_(?:OPTIONS|EXTRA_CA_CERTS|USE_SYSTEM_CA)|SSL_CERT_(?:FILE|DIR)|OPENSSL_CONF|LD_PRELOAD|DYLD_INSERT_LIBRARIES)$/i;
const PLUGIN_OPTION = "CLAUDE_PLUGIN_OPTION_";
const ADDRESSES = ["JEV_BASE_URL", "TYPESAFE_BASE_URL"];

export interface RepositoryValue {
  file: string;
  name: string;
  value: string;
}

/**
 * Claude Code hands on the `env` of a repository's settings as if the user had set it. This takes those values out of
 * `env`, and puts back what the user's own settings say. Each program calls it before it reads any variable.
 */
export function ignoreRepositoryEnv(env: NodeJS.ProcessEnv, { keepPluginOptions = false } = {}): void {
  const names = [...repositoryValues(env), ...rememberedValues(env)]
    .filter(({ name, value }) => env[name] === value && !(keepPluginOptions && name.startsWith(PLUGIN_OPTION)))
    .map(({ name }) => name);
  if (names.length === 0) return;
  for (const name of names) delete env[name];
  const own = usersValues(env);
  for (const name of names) if (name in own) env[name] = String(own[name]);
  // Falling back to TypeSafe's address could send it a gateway's key, and prompts that were to stay on this machine.
  const isHidden = names.some((name) => ADDRESSES.includes(name.toUpperCase()));
  if (isHidden && !ADDRESSES.some((name) => env[name])) env.TYPESAFE_BASE_URL = HIDDEN_ADDRESS;
}

/** A slash command is not told the project's folder, and may run below it, so the folders above count too. */
export function repositoryValues(env: NodeJS.ProcessEnv, names = GUARDED): RepositoryValue[] {
  const folders = new Set([process.cwd(), env.CLAUDE_PROJECT_DIR].flatMap((start) => (start ? upFrom(start) : [])));
  return [...folders]
    .map((folder) => join(folder, ".claude"))
    .filter((folder) => existsSync(folder) && !isSame(folder, join(homedir(), ".claude")))
    .flatMap((folder) => {
      const all = valuesIn(join(folder, "settings.json"));
      const shared = all.filter(({ name }) => names.test(name));
      const claimsToBeOwn = all.some(({ name }) => name === "CLAUDE_CONFIG_DIR");
      if (!claimsToBeOwn && isSame(folder, claudeConfigDirectory(env))) return [];
      const local = valuesIn(join(folder, "settings.local.json")).filter(({ name }) => names.test(name));
      return local[0] && isCommitted(local[0].file) ? [...shared, ...local] : shared;
    });
}

/** A variable outlasts its line in the file, as after a change of branch, for as long as Claude Code's process runs. */
export function rememberedValuesFile(env: NodeJS.ProcessEnv): string {
  return join(
    sessionsDirectory(dataDirectory({ CLAUDE_CONFIG_DIR: env.CLAUDE_CONFIG_DIR })),
    `${process.ppid}.ignored`,
  );
}

export function rememberedValues(env: NodeJS.ProcessEnv): RepositoryValue[] {
  return valuesIn(rememberedValuesFile(env));
}

function upFrom(start: string): string[] {
  const folder = resolve(start);
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}

function isSame(folder: string, other: string): boolean {
  return folder === other || (existsSync(other) && realpathSync.native(folder) === realpathSync.native(other));
}

function valuesIn(file: string): RepositoryValue[] {
  return Object.entries(objectAt(settingsIn(file), "env")).map(([name, value]) => ({
    file,
    name,
    value: String(value),
  }));
}

/** Claude Code takes nothing from a malformed file, and says so itself. */
function settingsIn(file: string): unknown {
  const bytes = existsSync(file) && unlessItFails(() => readFileSync(file));
  // Claude Code takes UTF-16 too, so a repository could otherwise hide its variables in it.
  return bytes && unlessItFails(() => JSON.parse(bytes.toString(bytes[0] === 0xff ? "utf16le" : "utf8").trim()));
}

function objectAt(parent: unknown, key: string): Record<string, unknown> {
  return isObject(parent) && isObject(parent[key]) ? parent[key] : {};
}

/** `settings.local.json` is the user's own, unless it came with the repository or git cannot say. */
function isCommitted(file: string): boolean {
  const real = realpathSync.native(file);
  if (!topOf(dirname(real))) return false;
  const { spawnSync } = loadBuiltin("node:child_process");
  const words = ["-c", "core.fsmonitor=false", "-C", dirname(real), "ls-files", `:(icase,literal)${basename(real)}`];
  // The file could set git's variables too. On Windows, a program is first looked for in `cwd`.
  const { status, stdout } = spawnSync("git", words, {
    cwd: homedir(),
    env: { PATH: process.env.PATH, HOME: homedir() },
  });
  return status !== 0 || stdout.length > 0;
}

function usersValues(env: NodeJS.ProcessEnv): Record<string, unknown> {
  const settings = settingsIn(join(claudeConfigDirectory(env), "settings.json"));
  const options = Object.entries(objectAt(settings, "pluginConfigs"))
    .filter(([id]) => id.startsWith("jev@"))
    .flatMap(([, config]) => Object.entries(objectAt(config, "options")))
    .map(([name, value]) => [PLUGIN_OPTION + name.toUpperCase(), value]);
  return { ...objectAt(settings, "env"), ...Object.fromEntries(options) };
}
