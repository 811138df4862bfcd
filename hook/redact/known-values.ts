import { maskOf } from "./token-shapes.ts";

/** A value that has been masked, known by a hash that is too short to single it out. */
export type KnownValue = [length: number, hash: number, kind: string];

/** A polynomial in `base`, so that one pass over a text gives the hash of each stretch of it. */
export function hashOf(value: string, base: number): number {
  return prefixHashes(value, base)[value.length] ?? 0;
}

function prefixHashes(text: string, base: number): Int32Array {
  const hashes = new Int32Array(text.length + 1);
  for (let at = 0; at < text.length; at++) hashes[at + 1] = Math.imul(hashes[at] ?? 0, base) + text.charCodeAt(at);
  return hashes;
}

/** A value may follow an escape such as \n or %3D, or a flag such as -p. Fewer places mean fewer chance matches. */
const START = /(?<![A-Za-z\d])\S|(?<=\\[nrt]|%[\dA-F]{2}|\s-[a-zA-Z])\S/g;

/** Gives the function that masks each of `known` wherever it stands as a word of its own. */
export function knownValueMasker(known: readonly KnownValue[], base: number): (text: string) => string {
  const longestFirst = known
    .map(([length, hash, kind]) => ({ length, hash, kind, shift: hashOf(`\u0001${"\0".repeat(length)}`, base) }))
    .sort((a, b) => b.length - a.length);
  return (text) => {
    const hashes = prefixHashes(text, base);
    let masked = "";
    let copied = 0;
    for (const { index: start } of text.matchAll(START)) {
      if (start < copied) continue;
      const value = longestFirst.find(
        ({ length, hash, shift }) =>
          start + length <= text.length &&
          (((hashes[start + length] ?? 0) - Math.imul(hashes[start] ?? 0, shift)) | 0) === hash &&
          !/[A-Za-z\d]/.test(text[start + length] ?? ""),
      );
      if (!value) continue;
      masked += text.slice(copied, start) + maskOf(value.kind);
      copied = start + value.length;
    }
    return masked + text.slice(copied);
  };
}
