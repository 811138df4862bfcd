const MAX_OPEN_SUBSTITUTIONS = 64;
const MAX_RESCANNED_LENGTH = 5_000_000;

/**
 * The parser scans the rest of the text once for each substitution or heredoc that is left open, which can take seconds. A quoted
 * bracket only seems to close one, so the worst case is bounded too.
 */
export function isCostly(text: string): boolean {
  let open = 0;
  let opened = 0;
  for (const [bracket] of text.matchAll(/[$<>]\(|\)|<<(?=-?\s?["'\\\w])/g)) {
    if (bracket !== "<<") open = Math.max(0, open + (bracket === ")" ? -1 : 1));
    if (bracket !== ")") opened++;
    if (open > MAX_OPEN_SUBSTITUTIONS || opened * text.length > MAX_RESCANNED_LENGTH) return true;
  }
  return false;
}
