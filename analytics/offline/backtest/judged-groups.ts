import type { Settings } from "../../../hook/options/settings.ts";
import { machineOf, skipCommandFor } from "../../rules/offers.ts";
import { commonNameOf } from "./command-group.ts";
import { MOST_ROWS } from "./describe-calls.ts";
import { addTally, type Tally, type TypedCall } from "./tally.ts";

/** Finding the rule for a call costs several verdicts, so only a group's latest examples are tried. */
const TRIED_EXAMPLES = 12;

export type JudgedGroup = { command: string; skip_with?: string } & Tally["commands"][string];

/** Most judged first. Those that are shown come with the `rules` command that would skip the most of their calls. */
export function judgedGroups({ commands, examples }: Tally, settings?: Settings): JudgedGroup[] {
  return ranked(commands).map((group, rank) => {
    const isOffered = rank < MOST_ROWS && group.fired === 0;
    return isOffered ? { ...group, skip_with: usualSkip(examples[group.command] ?? [], settings) } : group;
  });
}

export function underCommonNames(groups: readonly JudgedGroup[]): JudgedGroup[] {
  const commands: Tally["commands"] = {};
  for (const { command, judged, answered, fired } of groups) {
    addTally(commands, { [commonNameOf(command)]: { judged, answered, fired } });
  }
  return ranked(commands);
}

function ranked(commands: Tally["commands"]): JudgedGroup[] {
  return Object.entries(commands)
    .map(([command, counts]) => ({ command, ...counts }))
    .sort((left, right) => right.judged - left.judged || (left.command < right.command ? -1 : 1));
}

function usualSkip(examples: readonly TypedCall[], settings?: Settings): string | undefined {
  const counts = new Map<string, number>();
  for (const { tool, command, place } of examples.slice(-TRIED_EXAMPLES)) {
    const skip = command && skipCommandFor({ tool, command, machine: machineOf({ place }) }, settings);
    if (skip) counts.set(skip, 1 + (counts.get(skip) ?? 0));
  }
  return [...counts].sort(([, left], [, right]) => right - left)[0]?.[0];
}
