import type { Input } from "../load/input.ts";
import type { Block, ListItem } from "../render/document.ts";
import { aside } from "../render/facts.ts";
import { formatNoun } from "./format.ts";

const MOST_FILES = 10;
const MOST_LINES_A_FILE = 5;

export function describeDamage({ input }: { input: Input }): Block[] {
  const files = input.files.filter(({ damaged }) => damaged > 0);
  if (files.length === 0) return [];
  const items = files.slice(0, MOST_FILES).flatMap(({ path, damaged, damage }): ListItem[] => {
    const shown = damage
      .slice(0, MOST_LINES_A_FILE)
      .map(({ line, reason }) => ({ text: `${path}:${line}: ${reason}` }));
    const more = damaged - shown.length;
    return more > 0 ? [...shown, { text: `${path}: ${formatNoun(more, "more damaged line")}` }] : shown;
  });
  const unlisted = files.length - MOST_FILES;
  return [
    { kind: "list", items },
    ...(unlisted > 0
      ? [aside(`There is damage in ${formatNoun(unlisted, "more file")}. --json lists every file.`)]
      : []),
  ];
}
