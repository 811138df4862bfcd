import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";

const INSTALL = "npm ci --ignore-scripts --no-audit --no-fund";
const ALREADY_TRIED = "JEV_REPORT_INSTALLED";

/** DuckDB is loaded, not only found: an install that was cut short can leave the package without its binary. */
export function whyLibrariesFail(): string | undefined {
  const load = createRequire(import.meta.url);
  try {
    load("@duckdb/node-bindings");
    load.resolve("apache-arrow");
    return undefined;
  } catch (error) {
    return (error as Error).message.split("\n")[0];
  }
}

/**
 * Installs the report's libraries in the plugin's folder, once, and gives the exit status of the command run again.
 * It takes a new process, because Node remembers which packages it did not find.
 */
export function installAndRunAgain(pluginDirectory: string, cause: string): number {
  if (!process.env[ALREADY_TRIED]) {
    console.error(
      `jev-report: its libraries are missing, so it installs them once, with "npm ci" in ${pluginDirectory}`,
    );
    // Stdin may be a log, and stdout is for the report alone.
    const install = spawnSync(INSTALL, { cwd: pluginDirectory, shell: true, stdio: ["ignore", 2, 2] });
    if (install.status === 0) {
      const env = { ...process.env, [ALREADY_TRIED]: "1" };
      return spawnSync(process.execPath, process.argv.slice(1), { stdio: "inherit", env }).status ?? 1;
    }
  }
  console.error(`jev-report: DuckDB cannot be loaded (${cause}). Run "${INSTALL}" in ${pluginDirectory}`);
  return 1;
}
