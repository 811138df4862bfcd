import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { claudeConfigDirectory, dataDirectory } from "../log/data-directory.ts";

/** Every fact about the computer that a verdict depends on. A cassette records them, to replay anywhere. */
export interface Machine {
  cwd: string;
  home: string;
  projectRoot: string;
  dataDirectory: string;
  configDirectory: string;
  /** The policy file in force, which the agent may not alter. */
  policyFile?: string;
  platform: NodeJS.Platform;
  /** Where an absolute path really leads. The path need not exist. */
  resolveLinks(path: string): string;
}

export function liveMachine(cwd: string, env: NodeJS.ProcessEnv, policyFile?: string): Machine {
  return {
    cwd,
    home: homedir(),
    projectRoot: env.CLAUDE_PROJECT_DIR || cwd,
    dataDirectory: resolve(dataDirectory(env)),
    configDirectory: resolve(claudeConfigDirectory(env)),
    ...(policyFile ? { policyFile: resolve(policyFile) } : {}),
    platform: process.platform,
    resolveLinks: (path) => resolveLinks(path, { links: MAX_LINKS }),
  };
}

/** As the log names a project. */
export function projectName({ projectRoot }: Pick<Machine, "projectRoot">): string | undefined {
  return projectRoot.split(/[/\\]/).findLast(Boolean)?.slice(0, 255).toWellFormed();
}

const MAX_LINKS = 40;

function resolveLinks(path: string, budget: { links: number }): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
  }
  const parent = resolveLinks(dirname(path), budget);
  const inParent = join(parent, basename(path));
  try {
    // Writing through a link whose target does not exist yet creates that target.
    const target = resolve(parent, readlinkSync(inParent));
    return budget.links-- > 0 ? resolveLinks(target, budget) : inParent;
  } catch {
    return inParent;
  }
}
