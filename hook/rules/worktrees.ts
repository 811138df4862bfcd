import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readIfPossible } from "../files.ts";
import { unlessItFails } from "../unless-it-fails.ts";

/** The top of the git working tree that holds this folder. */
export function topOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : topOf(dirname(folder));
}

/** The project's folder in each working tree of its repository. Git's own files say where, so no process is started. */
export function worktreesOf(projectRoot: string): string[] {
  const top = topOf(projectRoot);
  if (top === undefined) return [];
  const own = pathIn(join(top, ".git")) ?? join(top, ".git");
  const common = pathIn(join(own, "commondir")) ?? own;
  const main = basename(common) === ".git" ? [dirname(common)] : [];
  return [...main, ...linkedTrees(join(common, "worktrees"))].map((tree) => join(tree, relative(top, projectRoot)));
}

/** A tree must point back, or a folder that has since taken its place would count. */
function linkedTrees(register: string): string[] {
  return (unlessItFails(() => readdirSync(register)) ?? []).flatMap((name) => {
    const link = pathIn(join(register, name, "gitdir"));
    return link && pathIn(link) === join(register, name) ? [dirname(link)] : [];
  });
}

function pathIn(file: string): string | undefined {
  const path = readIfPossible(file)
    ?.replace(/^gitdir: /, "")
    .trim();
  return path && resolve(dirname(file), path);
}
