import { checkCallSize, estimateTokens } from "../budget.ts";
import { maskedLines, type Passage, toPassages } from "../passages.ts";
import { Refusal } from "../refusal.ts";
import { type Project, refusalFor, type SkipReason } from "./project.ts";

const PASSAGE_SIZE = { lines: 60, characters: 6_000 };

/** Reads the named or matching files into masked passages, and counts those that cannot be used. */
export async function collectPassages(project: Project, source: { paths?: string[]; glob?: string }) {
  const { paths, ignored } =
    source.glob === undefined
      ? { paths: source.paths ?? [], ignored: 0 }
      : await (await import("./expand-glob.ts")).expandGlob(project, source.glob);
  const skipped: Record<SkipReason, number> = {
    binary: 0,
    too_large: 0,
    sensitive: 0,
    outside_root: 0,
    not_found: 0,
    ignored,
  };

  const located = new Set<string>();
  for (const [path, place] of await Promise.all(
    paths.map(async (path) => [path, await project.locate(path)] as const),
  )) {
    if ("path" in place) located.add(place.path);
    // A glob meets forbidden files in passing. Naming one is a mistake that the caller should hear of.
    else if (source.glob === undefined && place.skipped !== "not_found") throw refusalFor(path, place.skipped);
    else skipped[place.skipped]++;
  }

  const files: { path: string; text: string }[] = [];
  let tokens = 0;
  for (const path of located) {
    const file = await project.read(path);
    if ("skipped" in file) skipped[file.skipped]++;
    else {
      tokens += estimateTokens(file.text);
      checkCallSize(tokens);
      files.push({ path, text: file.text });
    }
  }

  const passages: (Passage & { path: string })[] = [];
  for (const { path, text } of files) {
    for (const passage of toPassages(await maskedLines(text), PASSAGE_SIZE)) passages.push({ path, ...passage });
  }
  if (passages.length === 0) {
    const reasons = Object.entries(skipped).flatMap(([reason, count]) => (count > 0 ? [`${count} ${reason}`] : []));
    const why = reasons.length > 0 ? ` (skipped: ${reasons.join(", ")})` : "";
    throw new Refusal(
      `No UTF-8 text file was found${why}. Paths start at the project's root, and a folder needs a glob such as src/**.`,
    );
  }
  return { passages, files_scanned: files.length, skipped };
}
