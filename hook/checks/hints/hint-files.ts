import { objectIn } from "../../json.ts";
import { clip } from "../../redact/clip.ts";
import { maskSecrets } from "../../redact/mask.ts";

const HINT_LENGTH = 600;
const FIELDS = { memory: ["text"], catalog: ["name", "summary"] };

export type HintFile = keyof typeof FIELDS;

export interface Hint {
  hintFile: HintFile;
  text: string;
}

/** The hints of a file, of which a later one replaces an earlier with the same id, and its bad lines. */
export function readHints(hintFile: HintFile, content = ""): { hints: Hint[]; badLines: number[] } {
  const byId = new Map<string, Hint>();
  const badLines: number[] = [];
  for (const [index, line] of content.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    // Trimming also drops a byte-order mark. U+FFFD is what another encoding leaves of an accent.
    const fields = line.includes("\ufffd") ? {} : (objectIn(line.trim()) ?? {});
    const parts = FIELDS[hintFile].map((name) => fields[name]);
    const text = shown(parts.join(": "));
    if (parts.every((part) => typeof part === "string" && part.trim()))
      byId.set(`${fields.id ?? text}`, { hintFile, text });
    else badLines.push(index + 1);
  }
  return { hints: [...byId.values()], badLines };
}

export function badLinesText(hintFile: HintFile, badLines: readonly number[]): string {
  const example = JSON.stringify(Object.fromEntries(["id", ...FIELDS[hintFile]].map((name) => [name, "…"])));
  const which = `Line ${badLines[0]}${badLines.length > 1 ? ` and ${badLines.length - 1} more` : ""}`;
  return `[jev] ${which} of ${hintFile}.jsonl could not be used. Save it as UTF-8, with one ${example} on each line.`;
}

/** As Jev and Claude are shown it: masked, and on one line. */
function shown(text: string): string {
  return clip(maskSecrets(text).replace(/\s+/g, " ").trim(), HINT_LENGTH);
}
