import { printable } from "../printable.ts";
import { maskSecrets } from "../redact/mask.ts";

export function say(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`jev: ${printable(maskSecrets(line))}\n`);
}

/** The command was given wrongly: status 2. Any other failure is status 1. */
export class UsageError extends Error {}
