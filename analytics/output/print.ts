import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { InputError } from "../errors.ts";

export const STDOUT = 1;

/** All output goes through here. Says whether the reader is ready for more. */
export function print(content: string | Uint8Array): boolean {
  if (!fstatSync(STDOUT).isFile()) return process.stdout.write(content);
  // When a file takes only a part of a write, Node's stream drops the rest without a word. This goes on, and fails.
  try {
    writeFileSync(STDOUT, content);
    return true;
  } catch (error) {
    throw new InputError(cutShort(error as Error));
  }
}

/** Prints at the pace of the reader, so that a long output never piles up in memory. */
export async function printStream(pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const piece of pieces) if (!print(piece)) await once(process.stdout, "drain");
}

export const cutShort = ({ message }: Error): string => `cannot write the output, so it is incomplete: ${message}`;
