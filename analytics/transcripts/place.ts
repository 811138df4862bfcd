import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import { repositoryOf } from "../../hook/rules/machine.ts";
import { type Members, textIn } from "./line.ts";

/** Where a session ran, as far as its transcript shows. It may be another computer. */
export interface Place {
  platform: NodeJS.Platform;
  home: string;
  /** The directory in which the session began. */
  projectRoot: string;
  /** From `--add-dir` and its kin. Only newer transcripts name them. */
  addedDirectories: readonly string[];
  /** Those that the session entered. A transcript names no other. */
  worktrees: readonly string[];
}

const HOME = /^(?:(?:\/var)?\/home|\/Users|[A-Za-z]:[\\/]Users)[\\/][^\\/]+|^\/root(?=\/|$)/;
const PLATFORMS = ["linux", "darwin", "win32"] as const;

export function placeAt(directory: string): Place {
  const isWindows = /^(?:[A-Za-z]:[\\/]|\\\\)/.test(directory);
  const isMac = /^\/(?:Users|Volumes|private)\//.test(directory);
  return {
    platform: isWindows ? "win32" : isMac ? "darwin" : "linux",
    // A project outside any home, such as /srv/app, is most likely on this computer.
    home: HOME.exec(directory)?.[0] ?? homedir(),
    projectRoot: directory,
    addedDirectories: [],
    worktrees: [],
  };
}

/** With what an `environment` attachment says. */
export function withSnapshot(place: Place, snapshot: Members): Place {
  const { platform, additionalWorkingDirectories: added, isWorktree, workingDirectory } = snapshot;
  const entered = isWorktree === true ? (textIn(workingDirectory) ?? []) : [];
  return {
    ...place,
    platform: PLATFORMS.find((known) => known === platform) ?? place.platform,
    addedDirectories: Array.isArray(added) ? added.flatMap((path) => textIn(path) ?? []) : place.addedDirectories,
    worktrees: [...new Set(place.worktrees.concat(entered))],
  };
}

export function otherRootsOf({ projectRoot, addedDirectories, worktrees }: Place): string[] {
  return [...addedDirectories, ...worktrees, repositoryOf(projectRoot)].filter((root) => root !== projectRoot);
}

/** Hooks are given a file's whole path, where the transcript keeps what the model wrote. */
export function withWholePath(input: Members, cwd: string, { platform }: Place): Members {
  const path = textIn(input.file_path);
  const paths = platform === "win32" ? win32 : posix;
  if (!path || path.startsWith("~") || paths.isAbsolute(path)) return input;
  return { ...input, file_path: paths.join(cwd, path) };
}
