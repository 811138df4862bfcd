/** A pattern for any of these texts as they stand. The longest come first, so that none hides one that starts with it. */
export function anyOf(texts: readonly string[]): string {
  const longestFirst = texts.toSorted((left, right) => right.length - left.length);
  return longestFirst.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)";
}
