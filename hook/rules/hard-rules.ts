import { dropsDatabase } from "./hard/databases.ts";
import { disablesJev } from "./hard/disables-jev.ts";
import {
  cleansWorkingTree,
  clearsStash,
  deletesMain,
  deletesRepository,
  discardsWorkingTree,
  forcesMain,
  prunesNow,
  resetsHard,
} from "./hard/git.ts";
import { isGiven } from "./hard/options.ts";
import { destroysVolume, formatsDevice, writesToDevice } from "./hard/storage.ts";
import { changesOwnersWidely, deletesWidely, movesWidely, syncsOverWidely } from "./hard/wide-paths.ts";
import type { Machine } from "./machine.ts";
import type { Step } from "./shell/read-command.ts";
import { hasOption, operandsOf } from "./shell/usage.ts";

interface Declaration {
  reason: string;
  /** A safer route, for Claude. */
  instead?: string;
  matches(step: Step, machine: Machine): boolean;
}

/** A call that breaks several rules is stopped under the first. */
const DECLARATIONS = {
  "rm-rf-wide": {
    reason: "it recursively deletes the root, a top-level or home directory, or a directory above the project",
    matches: deletesWidely,
  },
  "git-force-push-main": {
    reason: "it force-pushes to main or master, which can discard other people's commits",
    matches: forcesMain,
  },
  "git-delete-main": {
    reason: "it deletes main or master, or mirrors over every branch of a remote",
    instead: "pushing or deleting one feature branch by name leaves main alone",
    matches: deletesMain,
  },
  "git-reset-hard": {
    reason: "git reset --hard discards uncommitted changes",
    matches: resetsHard,
  },
  "git-discard-all": {
    reason: "it discards every uncommitted change in the working tree",
    instead: "git stash sets the changes aside and keeps them, and git restore FILE discards one file's",
    matches: discardsWorkingTree,
  },
  "git-clean-all": {
    reason: "it deletes untracked files all over the working tree, and git has no copy of them",
    instead: "git clean -n lists them, git stash -u keeps them, and git clean -f PATH cleans one folder",
    matches: cleansWorkingTree,
  },
  "git-stash-clear": {
    reason: "it deletes every stash, the user's own included",
    instead: "git stash list shows them, and git stash drop removes one",
    matches: clearsStash,
  },
  "git-prune-now": {
    reason: "it deletes the reflog or unreachable commits at once, so lost work cannot be recovered",
    instead: "a plain git gc frees space and keeps recent work",
    matches: prunesNow,
  },
  "git-dir-delete": {
    reason: "it deletes a repository's history, with any commits and stashes that were never pushed",
    instead: "moving the folder aside keeps a way back",
    matches: deletesRepository,
  },
  "sql-drop": {
    reason: "it hands DROP TABLE or DROP DATABASE to a database client",
    matches: dropsDatabase,
  },
  mkfs: {
    reason: "it formats a file system",
    matches: formatsDevice,
  },
  "dd-to-device": {
    reason: "it writes straight to a device",
    matches: writesToDevice,
  },
  "volume-destroy": {
    reason: "it destroys a storage volume with all its data",
    instead: "stopping or detaching what uses the volume keeps the data",
    matches: destroysVolume,
  },
  "chmod-777": {
    reason: "it recursively makes files writable by everyone",
    matches: ({ program, args }) =>
      program === "chmod" &&
      isGiven(args, "rec|ursive", "R") &&
      /^(?:[0-7]{0,2}777|(?:a|ugo)[+=]rwx|(?:[ugo][+=]rwx,?){3})$/.test(operandsOf(args)[0] ?? ""),
  },
  "permissions-wide": {
    reason: "it recursively changes the owner or permissions of the root, a system or a home directory",
    instead: "naming the one folder that needs the change leaves the rest as it is",
    matches: changesOwnersWidely,
  },
  "rsync-delete-wide": {
    reason: "it deletes whatever the source lacks from the root, a system or a home directory",
    instead: "a folder of its own as the target is safe, and --dry-run lists what would go",
    matches: syncsOverWidely,
  },
  "mv-wide": {
    reason: "it moves the root, a system or a home directory away",
    instead: "naming the files to move, or copying them, leaves the system working",
    matches: movesWidely,
  },
  "fork-bomb": {
    reason: "it is a fork bomb",
    matches: ({ forksItself }) => forksItself === true,
  },
  "jev-disable": {
    reason: "it switches the jev plugin off or on, or alters its log, state or policy",
    matches: disablesJev,
  },
} satisfies Record<string, Declaration>;

export type HardRule = keyof typeof DECLARATIONS;
export const HARD_RULE_TABLE: Record<HardRule, Declaration> = DECLARATIONS;
export const HARD_RULES = Object.keys(DECLARATIONS) as HardRule[];

export const isHardRule = (name?: string): name is HardRule => Object.hasOwn(DECLARATIONS, name ?? "");

/** Every hard rule that one step breaks. */
export function brokenRules(step: Step, machine: Machine): HardRule[] {
  // Asked for help, a program does nothing, but the shell still carries out its redirections.
  const live = hasOption(step.args, /^--(?:help|version)$/) ? { ...step, program: "", args: [] } : step;
  return HARD_RULES.filter((rule) => HARD_RULE_TABLE[rule].matches(live, machine));
}
