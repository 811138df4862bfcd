import { maskSecrets } from "../../redact/mask.ts";
import { locateBehindLinks } from "../../rules/locate.ts";
import type { Machine } from "../../rules/machine.ts";
import { slot } from "../../session/session.ts";
import { boolean, fields, list, number, type TypeOf, text } from "../../session/shape.ts";

const MOST_OUTPUTS = 64;

/** Lines, counted from 1, with both ends included. */
const RANGE = fields({ from: number, to: number });

const OUTPUT = fields({
  /** The saved original's path. */
  original: text,
  fingerprint: text,
  /** The files that it showed, as `fileId` spells them. */
  files: list(text),
  /** Its lines are numbered as those of its one file. */
  isRead: boolean,
  /** What Claude has yet to see of it. */
  unseen: list(RANGE),
});

export type Range = TypeOf<typeof RANGE>;
export type FilteredOutput = TypeOf<typeof OUTPUT>;

export const FILTERED = slot({ name: "filtered", lasts: "session", shape: list(OUTPUT), initial: [] });

export const guardsFiles = ({ files, unseen }: FilteredOutput): boolean => files.length > 0 && unseen.length > 0;

export const hasRoom = (outputs: readonly FilteredOutput[]): boolean =>
  outputs.filter(guardsFiles).length < MOST_OUTPUTS;

/** A guard is never dropped. When the list is full, the oldest output that guards nothing is forgotten. */
export function withOutput(outputs: readonly FilteredOutput[], output: FilteredOutput): FilteredOutput[] {
  const spare = outputs.length < MOST_OUTPUTS ? undefined : outputs.find((other) => !guardsFiles(other));
  return [...outputs.filter((other) => other !== spare), output];
}

/** One spelling for a file, by whichever link or relative path it is reached. */
export const fileId = (path: string, machine: Machine): string => maskSecrets(locateBehindLinks(path, machine));
