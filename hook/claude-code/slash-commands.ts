/**
 * A hook does the work of each slash command, since a command's own shell may be sandboxed, switched off or not Bash.
 * These are the words with which each of the reporting ones starts `jev-report`.
 */
export const REPORT_COMMANDS: Record<string, readonly string[]> = {
  backtest: ["backtest", "--markdown", "--for-claude"],
  calibrate: ["calibrate", "--markdown"],
  status: ["status"],
  why: ["why", "--here"],
};

export const SLASH_COMMANDS = ["off", "on", ...Object.keys(REPORT_COMMANDS)];

/** Follows the command's name, as in `jev off --slash-command`, which the rule against switching off still knows. */
export const SLASH_FLAG = "--slash-command";

/** The first run of a report installs its libraries. */
export const SLASH_TIMEOUT_SECONDS = 300;
