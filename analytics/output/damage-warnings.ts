import type { InputFile } from "../load/input.ts";

const MOST_NAMED = 10;

/** A warning for each of the first damaged lines. Where there are more, `total` follows, to say how many. */
export function damageWarnings(files: readonly Pick<InputFile, "path" | "damage">[], total: string): string[] {
  const lines = files.flatMap(({ path, damage }) =>
    damage.map(({ line, reason }) => `${path}:${line}: left out: ${reason}`),
  );
  return lines.length > MOST_NAMED ? [...lines.slice(0, MOST_NAMED), total] : lines;
}
