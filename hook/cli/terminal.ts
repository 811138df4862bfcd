import { fstatSync, writeFileSync } from "node:fs";
import { printable } from "../printable.ts";
import { maskSecrets } from "../redact/mask.ts";

export function say(line: string): void {
  const text = `${printable(line)}\n`;
  // On a nearly full disk Node's stream would drop the end of the text without a word.
  if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
  else process.stdout.write(text);
}

export function warn(line: string): void {
  process.stderr.write(`jev: ${printable(maskSecrets(line))}\n`);
}

/** The command was given wrongly: status 2. Any other failure is status 1. */
export class UsageError extends Error {}
