import { once } from "node:events";

/** Prints at the pace of the reader, so that a long output never piles up in memory. */
export async function printStream(pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, "drain");
}
