import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { claudeConfigDirectory, dataDirectory } from "../log/data-directory.ts";
import { worktreesOf } from "./worktrees.ts";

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
  /** The added directories and other worktrees that are `wanted`. Ask through project.ts, which refuses some. */
  otherRoots?(wanted: (root: string) => boolean): string[];
}

export function liveMachine(
  cwd: string,
  env: NodeJS.ProcessEnv,
  policyFile?: string,
  addedDirectories = (): readonly string[] => [],
): Machine {
  const projectRoot = env.CLAUDE_PROJECT_DIR || cwd;
  const real = (path: string): string => resolveLinks(path, { links: MAX_LINKS });
  let roots: string[] | undefined;
  return {
    cwd,
    home: homedir(),
    projectRoot,
    dataDirectory: resolve(dataDirectory(env)),
    configDirectory: resolve(claudeConfigDirectory(env)),
    ...(policyFile ? { policyFile: resolve(policyFile) } : {}),
    platform: process.platform,
    resolveLinks: real,
    otherRoots(wanted) {
      roots ??= [...new Set([...addedDirectories(), ...worktreesOf(real(projectRoot))].map(real))];
      return roots.filter((root) => wanted(root) && root !== real(projectRoot));
    },
  };
}

/** The repository of a worktree that Claude Code made, as for `claude -w`. Any other folder is its own. */
export const repositoryOf = (folder: string): string => folder.replace(/[/\\]\.claude[/\\]worktrees[/\\].*/, "");

/** As the log names a project. */
export function projectName({ projectRoot }: Pick<Machine, "projectRoot">): string | undefined {
  return repositoryOf(projectRoot).split(/[/\\]/).findLast(Boolean)?.slice(0, 255).toWellFormed();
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
