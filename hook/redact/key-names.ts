import { noteFound } from "./found-values.ts";
import { secretKindOf } from "./secret-names.ts";

/** Neutral, since such a file holds ports and host names too. */
export const WITHHELD = "[withheld]";

/** A name is in one case or in camel case without digits, which half a password or a line of base64 seldom is. */
const SETTING =
  /^[\s{,-]{0,80}(?:export )?["']?([A-Z_][A-Z\d_]{0,79}|[a-z_][a-z\d_.-]{0,79}|[A-Za-z][A-Za-z_.]{0,39})["']?(?: {0,40}=(?!=)|:\s|(?<=["']):)\s*(\S.*)$/;

/** Of the text of a file of secrets, only `NAME=[withheld]` for each setting, and one mark for each run of other lines. */
export function keyNamesOnly(text: string): string {
  const kept: string[] = [];
  for (const line of text.split(/[\r\n]+/)) {
    if (line.trim() === "") continue;
    const [, name, value = line] = SETTING.exec(line) ?? [];
    const bare = value.trim().replace(/^["']|["']?,?$/g, "");
    const kind = secretKindOf(name ?? "");
    // Without a telling name, only a value in mixed case is remembered: `us-east-1` is not worth hiding elsewhere.
    if (kind || (/[A-Z]/.test(bare) && /[a-z]/.test(bare)))
      noteFound(bare.slice(kind ? 0 : bare.lastIndexOf(":") + 1), kind ?? "secret");
    if (name) kept.push(`${name}=${WITHHELD}`);
    else if (kept.at(-1) !== WITHHELD) kept.push(WITHHELD);
  }
  return kept.join("\n");
}
