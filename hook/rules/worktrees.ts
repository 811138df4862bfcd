import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readIfPossible } from "../files.ts";

/** The project's folder in each working tree of its repository. Git's own files say where, so no process is started. */
export function worktreesOf(projectRoot: string): string[] {
  let top = projectRoot;
  while (!existsSync(join(top, ".git"))) {
    if (dirname(top) === top) return [];
    top = dirname(top);
  }
  const own = pathIn(join(top, ".git")) ?? join(top, ".git");
  const common = pathIn(join(own, "commondir")) ?? own;
  const main = basename(common) === ".git" ? [dirname(common)] : [];
  return [...main, ...linkedTrees(join(common, "worktrees"))].map((tree) => join(tree, relative(top, projectRoot)));
}

/** A tree must point back, or a folder that has since taken its place would count. */
function linkedTrees(register: string): string[] {
  try {
    return readdirSync(register).flatMap((name) => {
      const link = pathIn(join(register, name, "gitdir"));
      return link && pathIn(link) === join(register, name) ? [dirname(link)] : [];
    });
  } catch {
    return [];
  }
}

function pathIn(file: string): string | undefined {
  const path = readIfPossible(file)
    ?.replace(/^gitdir: /, "")
    .trim();
  return path && resolve(dirname(file), path);
}
