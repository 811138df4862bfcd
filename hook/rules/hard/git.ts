import { isWithin, locate, withoutWildcard } from "../locate.ts";
import type { Machine } from "../machine.ts";
import type { Step } from "../shell/read-command.ts";
import { UNKNOWN } from "../shell/script.ts";
import { hasOption, operandsOf } from "../shell/usage.ts";
import { isDryRun, isGiven } from "./options.ts";
import { deletedTrees } from "./wide-paths.ts";

type Matcher = (step: Step, machine: Machine) => boolean;
type SubcommandMatcher = (args: string[], step: Step, machine: Machine) => boolean;

/** The letters of a value, as in `-bfix`, are no options. */
const ATTACHED_VALUE: Record<string, RegExp> = {
  checkout: /^(-[ac-z]*[bB])(.+)/,
  switch: /^(-[abd-z]*[cC])(.+)/,
  restore: /^(-[a-rt-zSW]*s)(.+)/,
  clean: /^(-[a-df-zX]*e)(.+)/,
  push: /^(-[a-np-z]*o)(.+)/,
};

/** A matcher from one for each of git's subcommands, which gets the arguments after that. */
const onGit =
  (subcommands: Record<string, SubcommandMatcher>): Matcher =>
  (step, machine) => {
    const name = step.args[0] ?? "";
    if (step.program !== "git" || !Object.hasOwn(subcommands, name) || step.args[1] === "-h") return false;
    const args = step.args.slice(1).flatMap((word) => ATTACHED_VALUE[name]?.exec(word)?.slice(1) ?? word);
    return subcommands[name]?.(args, step, machine) ?? false;
  };

const MAIN = /^(?:(?:refs\/)?heads\/)?(?:main|master)$/;
const isForced = (args: string[]): boolean => isGiven(args, "f|orce", "f");
const refspecsOf = (args: string[]): string[] =>
  isDryRun(args) ? [] : operandsOf(args, /^(?:-o|--push-option|--receive-pack|--exec)$/).slice(1);
const pushesToMain = (refspec: string): boolean => MAIN.test(refspec.replace(/^.*:|^\+/, ""));

export const resetsHard = onGit({ reset: (args) => isGiven(args, "h|ard") });

export const forcesMain = onGit({
  push(args) {
    const forced = isForced(args);
    if (forced && !isDryRun(args) && hasOption(args, /^--(?:all|mirror|branches)$/)) return true;
    return refspecsOf(args).some(
      (spec) => (forced || spec.startsWith("+")) && (pushesToMain(spec) || spec.endsWith(":refs/heads/*")),
    );
  },
});

export const deletesMain = onGit({
  push(args) {
    if (isGiven(args, "m|irror")) return !isDryRun(args);
    if (isGiven(args, "pru|ne") && refspecsOf(args).some((spec) => spec.endsWith("refs/heads/*"))) return true;
    const deletes = isGiven(args, "de|lete", "d");
    return refspecsOf(args).some((spec) => (deletes || spec.startsWith(":")) && pushesToMain(spec));
  },
  branch: (args) =>
    (isGiven(args, "d|elete", "d") ? isForced(args) : hasOption(args, /^-[a-z]*D[a-z]*$/)) &&
    operandsOf(args).some((name) => MAIN.test(name)),
  "update-ref": (args) => args.includes("-d") && args.some((name) => MAIN.test(name)),
});

/** Whether a pathspec covers a whole working tree. A folder inside the project is only a part of one. */
function isWholeTree(pathspec: string, { worksIn, directory }: Step, machine: Machine): boolean {
  if (/^:(?:\/|\(top\))?[.*]?$/.test(pathspec)) return true;
  const here = /^(?:\.\/?|(?:\.\/)?\*{1,2})$/.test(pathspec);
  if (!here && (worksIn + pathspec).includes(UNKNOWN)) return false;
  const path = withoutWildcard(locate(pathspec, machine, worksIn));
  const project = locate(machine.projectRoot, machine);
  if (isWithin(project, path)) return true;
  // `git -C` and a folder of worktrees both point to the top of another tree.
  return here && (!isWithin(path, project) || worksIn !== directory || /worktrees\/[^/]+$/.test(path));
}

const namesWholeTree = (paths: string[], step: Step, machine: Machine): boolean =>
  paths.some((path) => isWholeTree(path, step, machine));

/** It asks about each change, or settles a merge's conflicts. */
const choosesChanges = (args: string[]): boolean => hasOption(args, /^(?:-p|--(?:patch|ours|theirs))$/);

export const discardsWorkingTree = onGit({
  checkout(args, step, machine) {
    if (choosesChanges(args)) return false;
    const operands = operandsOf(args, /^(?:-[a-z]*[bB]|--orphan)$/);
    // A lone operand is a branch, unless it looks like a file.
    const switches = !args.includes("--") && operands.length <= 1 && !/\.[a-z]+$/i.test(operands[0] ?? "");
    return (switches && isForced(args)) || namesWholeTree(operands, step, machine);
  },
  switch: (args) => isGiven(args, "force", "f") || isGiven(args, "di|scard-changes"),
  restore: (args, step, machine) =>
    !choosesChanges(args) &&
    (isGiven(args, "w|orktree", "W") || !isGiven(args, "st|aged", "S")) &&
    namesWholeTree(operandsOf(args, /^(?:-s|--source)$/), step, machine),
  rm: (args, step, machine) =>
    isForced(args) && !isDryRun(args) && !isGiven(args, "c|ached") && namesWholeTree(operandsOf(args), step, machine),
  "checkout-index": (args) => isForced(args) && isGiven(args, "a|ll", "a") && !hasOption(args, /^--prefix/),
  "read-tree": (args) => args.includes("--reset") && args.includes("-u") && !isDryRun(args),
});

export const cleansWorkingTree = onGit({
  clean(args, step, machine) {
    if (!isForced(args) || isGiven(args, "d|ry-run", "n") || isGiven(args, "i|nteractive", "i")) return false;
    const paths = operandsOf(args, /^(?:-[a-zA-Z]*e|--exclude)$/);
    return namesWholeTree(paths.length > 0 ? paths : ["."], step, machine);
  },
});

export const clearsStash = onGit({
  stash: (args) => args[0] === "clear",
  "update-ref": (args) => args.includes("-d") && args.includes("refs/stash"),
});

const expiresNow = (args: string[], option: string): boolean =>
  new RegExp(`(?:^| )--${option}[= ](?:now|all|0)(?:\\.\\w+)*(?: |$)`).test(args.join(" "));

export const prunesNow = onGit({
  reflog: (args) =>
    !isDryRun(args) && (args[0] === "drop" || (args[0] === "expire" && expiresNow(args, "expire(?:-u[a-z]*)?"))),
  gc: (args) => expiresNow(args, "pr?u?n?e?"),
  prune: (args) => !isDryRun(args) && (!hasOption(args, /^--exp/) || expiresNow(args, "expire")),
});

/** The parts of `.git` that hold history or staged work. Locks, hooks and other tools' folders hold none. */
const HISTORY =
  /\/(?:\.git\*?|\.(?:\[[!^]\.\]|\?{1,2})?\*)$|\/\.git\/(?:\*|head|index|config|packed-refs|modules|worktrees|(?:objects|logs)(?:\/.*)?|refs(?:\/(?:heads|stash|tags)(?:\/.*)?|\/\*)?)$/i;
const LEFTOVER = /\.lock$|\/tmp_[^/]*$/;
/** Repositories here are copies. */
const COPIES = /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))\/|\/(?:node_modules|vendor|third_party|temp)\//;

export function deletesRepository(step: Step, machine: Machine): boolean {
  const { program, args, directory } = step;
  if (!["rm", "rimraf", "unlink", "shred", "find"].includes(program)) return false;
  const project = locate(machine.projectRoot, machine);
  const partly = program === "find" && /-type [^f]|-maxdepth/.test(args.join(" "));
  const trees = partly ? [] : deletedTrees(step);
  const named = program === "find" && args.includes("-delete") && / -name \.git /.test(` ${args.join(" ")} `);
  if (named && !args.some((word) => /^(?:!|-not|-o|-path|-mindepth)$/.test(word))) trees.push(`${args[0]}/.git`);
  return (program === "find" ? trees : operandsOf(args)).some((target) => {
    if (target === "" || (directory + target).includes(UNKNOWN)) return false;
    const path = locate(target, machine, directory);
    if (path === project) return trees.includes(target);
    const inProject = isWithin(path, project);
    const part = HISTORY.exec(path)?.[0];
    if (!part || LEFTOVER.test(path) || COPIES.test(inProject ? path.slice(project.length) : path)) return false;
    // A glob for hidden files meets `.git` only at the top of a repository.
    if (!/^\/\.git/i.test(part) && path !== project + part) return false;
    return trees.includes(target) || /^\/\.git\//i.test(part);
  });
}
