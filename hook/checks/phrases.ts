import { clip } from "../redact/clip.ts";
import type { SignalName } from "../vocabulary.ts";
import type { Signals } from "./signals.ts";

// Text for Claude states what was scored and what can follow. An order would set off its injection defences.

const QUOTED_LENGTH = 60;

/** The start of a masked command, on one line and between backticks that it cannot close. */
export function quoted(command: string): string {
  return `\`${clip(command.replace(/[\s`]+/g, " "), QUOTED_LENGTH)}\``;
}

export function scored(signals: Signals, name: SignalName): string {
  return `(${name} ${signals[name]?.toFixed(2)})`;
}

export function listed(parts: readonly string[]): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts.join("");
}
