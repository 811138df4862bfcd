import { installedBundle, isUpToDate, withOwnHooks, withoutOwnHooks } from "../claude-code/settings/hook-entries.ts";
import { readSetup } from "../claude-code/settings/read-setup.ts";
import { readSettingsFile, settingsPaths, writeSettingsFile } from "../claude-code/settings/settings-file.ts";
import { loadOptions } from "../options/load-options.ts";
import { shippedBundle } from "./shipped.ts";
import { say, warn } from "./terminal.ts";

export function install({ global }: { global?: true }): void {
  const paths = settingsPaths(process.env);
  const file = readSettingsFile(global ? paths.user : paths.project);
  const { plugin, installs, env } = readSetup(process.env);
  if (plugin?.enabled) {
    throw new Error(
      `the plugin ${plugin.id} is enabled, so every hook would run twice. Keep the plugin, or first run: claude plugin uninstall ${plugin.id}`,
    );
  }
  const other = installs.find((found) => found.file.path !== file.path)?.file.path;
  if (other) {
    throw new Error(
      `the hooks are already in ${other}. To move them, first run: jev uninstall${other === paths.user ? " --global" : ""}`,
    );
  }

  const bundle = shippedBundle("hook");
  const { settings, canAsk } = loadOptions({ ...process.env, ...env });
  if (installedBundle(file) === bundle && isUpToDate(file, settings)) {
    say(`The jev hooks are already in ${file.path}.`);
    return;
  }
  report(`Added the jev hooks to ${file.path}.`, writeSettingsFile(file, withOwnHooks(file, bundle, settings)));
  if (!canAsk) say("Set TYPESAFE_API_KEY where you start Claude Code. Until then only the hard rules apply.");
  say("Start a new Claude Code session to use them. To check them, run: jev doctor");
  if (/[\\/]_npx[\\/]/.test(bundle))
    warn("the hooks point into npx's cache, which npm may clear. Install jev-report with npm, then run this again.");
}

export function uninstall({ global }: { global?: true }): void {
  const paths = settingsPaths(process.env);
  const file = readSettingsFile(global ? paths.user : paths.project);
  if (installedBundle(file)) {
    report(`Removed the jev hooks from ${file.path}. The log is kept.`, writeSettingsFile(file, withoutOwnHooks(file)));
  } else say(`${file.path} holds no jev hooks.${global ? "" : " For those of all projects, add --global."}`);
}

function report(done: string, backup: string | undefined): void {
  say(done);
  if (backup) say(`The file as it was: ${backup}`);
}
