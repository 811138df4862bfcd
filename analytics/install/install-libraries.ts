import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { loadBuiltin } from "../../hook/load-builtin.ts";
import { isKnownWhole, LIBRARIES, loadsWhole } from "./check-libraries.ts";

// The plugin's node_modules only ever comes and goes by a rename, so no run meets half of it, and none needs a lock.

const INSTALL = ["ci", "--ignore-scripts", "--no-audit", "--no-fund"];
const PATIENCE_MS = 15_000;
const ALREADY_TRIED = "JEV_REPORT_INSTALLED";
const DRAFT = "node_modules.draft-";
const ABANDONED_MS = 60 * 60 * 1000;

/** Runs a command, and installs the libraries in the plugin's folder if it turns out to need them. */
export async function withLibraries(plugin: string, run: () => Promise<void>): Promise<void> {
  try {
    discardIfBroken(plugin);
  } catch (error) {
    process.exitCode = giveUp(plugin, `its install is broken, and cannot be removed: ${(error as Error).message}`);
    return;
  }
  const wereThere = existsSync(join(plugin, "node_modules"));
  try {
    await run();
  } catch (error) {
    // DuckDB is loaded when a command first needs it, which is before any input is read.
    const cause = whyLibrariesFail();
    if (cause !== undefined) process.exitCode = await installAndRunAgain(plugin, cause);
    else if (wereThere || !existsSync(join(plugin, "node_modules"))) throw error;
    // Another run has installed them just now.
    else process.exitCode = runAgain();
  }
}

function whyLibrariesFail(): string | undefined {
  const load = createRequire(import.meta.url);
  try {
    for (const name of LIBRARIES) load(name);
    return undefined;
  } catch (error) {
    return (error as Error).message.split("\n")[0];
  }
}

async function installAndRunAgain(plugin: string, cause: string): Promise<number> {
  if (process.env[ALREADY_TRIED]) return giveUp(plugin, cause);
  console.error(`jev-report: its libraries are missing, so it installs them once, with "npm ci" in ${plugin}`);
  try {
    await install(plugin);
  } catch (error) {
    return giveUp(plugin, (error as Error).message);
  }
  return runAgain();
}

/** It takes a new process, because Node remembers which packages it did not find. */
function runAgain(): number {
  const env = { ...process.env, [ALREADY_TRIED]: "1" };
  const { spawnSync } = loadBuiltin("node:child_process");
  return spawnSync(process.execPath, process.argv.slice(1), { stdio: "inherit", env }).status ?? 1;
}

function giveUp(plugin: string, cause: string): number {
  console.error(`jev-report: DuckDB cannot be loaded (${cause}). Run "npm ${INSTALL.join(" ")}" in ${plugin}`);
  return 1;
}

/** Removes an install that does not load, so that the libraries count as missing. */
function discardIfBroken(plugin: string): void {
  if (!existsSync(join(plugin, "node_modules")) || isKnownWhole(plugin)) return;
  // Another run may have put a sound one there during the trial.
  if (loadsWhole(plugin) || isKnownWhole(plugin)) return;
  const draft = mkdtempSync(join(plugin, DRAFT));
  moveLibraries(plugin, draft);
  remove(draft);
}

async function install(plugin: string): Promise<void> {
  removeAbandonedDrafts(plugin);
  const draft = mkdtempSync(join(plugin, DRAFT));
  try {
    for (const name of ["package.json", "package-lock.json"]) copyFileSync(join(plugin, name), join(draft, name));
    await runNpm(draft);
    // npm passes over DuckDB's binary when it cannot fetch it, since that package is optional.
    if (!loadsWhole(draft)) throw new Error("what npm installed does not load");
    moveLibraries(draft, plugin);
  } finally {
    remove(draft);
  }
}

async function runNpm(draft: string): Promise<void> {
  const words = [...INSTALL, "--no-update-notifier", "--fetch-retries=0", `--fetch-timeout=${PATIENCE_MS}`];
  // Stdin may be a log, and stdout is for the report alone. On Windows npm is a batch file.
  const npm = loadBuiltin("node:child_process").spawn("npm", words, {
    cwd: draft,
    shell: process.platform === "win32",
    stdio: ["ignore", 2, 2],
  });
  // npm's own limit does not cover a connection that never opens. A download that is merely slow may go on.
  const watch = setTimeout(() => {
    const paths = readdirSync(draft, { recursive: true, encoding: "utf8" });
    if (!paths.some((path) => /^node_modules.*package\.json$/.test(path))) npm.kill("SIGKILL");
  }, PATIENCE_MS);
  const [status] = await once(npm, "exit").finally(() => clearTimeout(watch));
  if (status !== 0) throw new Error(npm.killed ? "the npm registry does not answer" : "npm failed");
}

/** It is no failure when another run has made the same move first. */
function moveLibraries(from: string, to: string): void {
  const [source, target] = [join(from, "node_modules"), join(to, "node_modules")];
  try {
    renameSync(source, target);
  } catch (error) {
    if (existsSync(source) && !existsSync(target)) throw error;
  }
}

function removeAbandonedDrafts(plugin: string): void {
  for (const name of readdirSync(plugin).filter((entry) => entry.startsWith(DRAFT))) {
    const draft = statSync(join(plugin, name), { throwIfNoEntry: false });
    if (draft && Date.now() - draft.mtimeMs > ABANDONED_MS) remove(join(plugin, name));
  }
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}
