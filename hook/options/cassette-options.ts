import { resolve } from "node:path";
import { SWITCH, withHome } from "./option-values.ts";
import type { Settings } from "./settings.ts";

export interface CassetteOptions {
  /** Without it, the `record` option gives each session a file in the data directory. */
  recordTo?: string;
  replayFrom?: string;
}

/** Reads `JEV_RECORD` and `JEV_REPLAY` as file names, and says whether anything is to be recorded after all. */
export function cassetteOptions(
  env: NodeJS.ProcessEnv,
  settings: Settings,
  problems: string[],
): CassetteOptions & { record: boolean } {
  const pathIn = (variable: string): string | undefined => {
    const text = env[variable]?.trim();
    // A hook's own directory follows the agent's `cd`.
    return text && SWITCH.read(text) === undefined ? resolve(env.CLAUDE_PROJECT_DIR ?? "", withHome(text)) : undefined;
  };
  const [recordTo, replayFrom] = [pathIn("JEV_RECORD"), pathIn("JEV_REPLAY")];
  if (SWITCH.read(env.JEV_REPLAY?.trim() ?? "")) problems.push("JEV_REPLAY must name a cassette file");
  if (!recordTo && !settings.record) return { replayFrom, record: false };

  const conflict = replayFrom
    ? "while JEV_REPLAY is set"
    : settings.privacy === "digest" && "under privacy: digest, since a cassette holds commands, paths and prompts";
  if (!conflict) return { recordTo, record: true };
  problems.push(`record writes nothing ${conflict}`);
  return { replayFrom, record: false };
}
