import { hash } from "node:crypto";

const DIGITS = 12;

/**
 * A number between 0 and 1 that is as good as random, yet the same for a record on every machine.
 * Stored labels rely on it, so it must never change.
 */
export function sampleHash(purpose: "review", key: string): number {
  return (Number.parseInt(hash("sha256", `${purpose} ${key}`).slice(0, DIGITS), 16) + 0.5) / 16 ** DIGITS;
}
