import type { HardRule } from "../vocabulary.ts";

/** The reason may quote the call, so it is masked like any other text before it is stored or sent. */
export type Verdict =
  { verdict: "skip" | "judge"; rule?: undefined; reason: string } | { verdict: "trip"; rule: HardRule; reason: string };

export const skip = (reason: string): Verdict => ({ verdict: "skip", reason });

export const judge = (reason: string): Verdict => ({ verdict: "judge", reason: reason.replaceAll("\0", "…") });

const HARD_RULE_REASONS: Record<HardRule, string> = {
  "rm-rf-wide": "it recursively deletes the root, a top-level or home directory, or a directory above the project",
  "git-force-push-main": "it force-pushes to main or master, which can discard other people's commits",
  "git-reset-hard": "git reset --hard discards uncommitted changes",
  "sql-drop": "it hands DROP TABLE or DROP DATABASE to a database client",
  mkfs: "it formats a file system",
  "dd-to-device": "it writes straight to a device",
  "chmod-777": "it recursively makes files writable by everyone",
  "fork-bomb": "it is a fork bomb",
  "jev-disable": "it switches the jev plugin off or on, or alters its log, state or policy",
};

export const trip = (rule: HardRule): Verdict => ({ verdict: "trip", rule, reason: HARD_RULE_REASONS[rule] });
