import { dataDirectories } from "../log/find-data.ts";
import { setSessionOff } from "../session/off-switch.ts";
import { UsageError } from "./terminal.ts";

/** Gives the line that tells the user. */
export function switchSession(off: boolean, options: { session?: string; dataDir?: string }): string {
  const { env } = process;
  const session = options.session || env.CLAUDE_CODE_SESSION_ID;
  if (!session) {
    throw new UsageError(
      `no session is known. Type /jev:${off ? "off" : "on"} in Claude Code, or pass --session <id>.`,
    );
  }
  const directories = [...dataDirectories(env), ...(options.dataDir ? [options.dataDir] : [])];
  for (const directory of directories) setSessionOff(directory, session, off);
  return off
    ? "The jev hooks and tools are off for this session. /jev:on turns them back on."
    : "The jev hooks and tools are on for this session.";
}
