// Without regular expressions: a process would have to compile one for each rule, and a repository could bring one
// that never ends.

/** Whether the whole text fits a pattern in which `*` stands for any text. */
export function fitsText(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of middle) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Whether a path, or a folder above it, fits a pattern in which `*` stays within a name and `**` spans folders. */
export function fitsPath(pattern: string, path: string): boolean {
  const names = path.split("/").filter(Boolean);
  // How many names the pattern so far can have used up, the fewest first.
  let used = [0];
  for (const part of pattern.split("/").filter(Boolean)) {
    const fewest = used[0];
    if (fewest === undefined) return false;
    used =
      part === "**"
        ? Array.from({ length: names.length - fewest + 1 }, (_, more) => fewest + more)
        : used.filter((count) => count < names.length && fitsText(part, names[count] ?? "")).map((count) => count + 1);
  }
  return used.length > 0;
}
