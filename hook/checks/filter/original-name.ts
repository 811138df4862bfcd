import { createHash } from "node:crypto";

/** By content, so that the name is the same in a replay, and tells when a call gives the same result again. */
export function originalName(text: string): string {
  return `${createHash("sha256").update(text).digest("hex").slice(0, 16)}.txt`;
}
