import { setSessionOff } from "../session/off-switch.ts";
import { dataDirectories } from "./data-directories.ts";
import { say, UsageError } from "./terminal.ts";

export function switchSession(off: boolean, options: { session?: string; dataDir?: string }): void {
  const { env } = process;
  const session = options.session || env.CLAUDE_CODE_SESSION_ID;
  if (!session) {
    throw new UsageError(
      `no session is known. Type /jev:${off ? "off" : "on"} in Claude Code, or pass --session <id>.`,
    );
  }
  // Slash commands pass the plugin's own directory, and the hooks put JEV_DATA_DIR before that.
  const directories = dataDirectories({ ...env, CLAUDE_PLUGIN_DATA: options.dataDir || env.CLAUDE_PLUGIN_DATA });
  for (const directory of directories) setSessionOff(directory, session, off);
  say(
    off
      ? "The jev hooks are off for this session. /jev:on turns them back on."
      : "The jev hooks are on for this session.",
  );
}
