import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";

/** Puts a hash on the script's first line, after which the launcher names the code cache. Call this last. */
export function finishHookScript(path: string): void {
  const script = inAscii(readFileSync(path, "utf8"));
  writeFileSync(path, `// ${createHash("sha256").update(script).digest("hex").slice(0, 12)}\n${script}`);
}

/** ASCII is read a millisecond sooner. esbuild has escaped all but the regular expressions. */
function inAscii(script: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return script.replace(/\P{ASCII}/gu, (character) => character.split("").map(escaped).join(""));
}
