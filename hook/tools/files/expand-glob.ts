import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import picomatch from "picomatch";
import { Refusal } from "../refusal.ts";
import { type Project, refusalFor } from "./project.ts";

const LIMITS = { files: 1_000, directories: 20_000, entries: 200_000 };
const GENERATED_DIRECTORY = /^(\.git|node_modules|dist|coverage|__pycache__|\.venv|\.next|\.nuxt|\.cache)$/;
const GENERATED_FILE = /(\.min\.(js|css)|\.(js|css)\.map|\.lock|-lock\.(json|yaml)|^go\.sum)$/;

/** A match takes time to the power of a pattern's stars, and hooks share this process. */
const isTame = (pattern: string): boolean =>
  pattern.split("**").length <= 5 && pattern.split(/[/,]/).every((part) => part.split(/\*+/).length <= 4);

type IgnoreFile = { directory: string; rules: Ignore };

/**
 * The paths that match, in sorted order, and a count of the generated or git-ignored files and folders left out.
 * Links to folders are not followed. A folder that the glob itself names is searched even when it is ignored.
 */
export async function expandGlob(project: Project, glob: string): Promise<{ paths: string[]; ignored: number }> {
  // picomatch reads parentheses as a regular expression's, but in a project they belong to names: app/(shop)/.
  const { base: escapedBase, glob: pattern, negated } = picomatch.scan(glob.replace(/(?<!\\)[()|]/g, "\\$&"));
  const base = escapedBase.replace(/\\(\W)/g, "$1");
  if (negated || !isTame(pattern)) {
    throw new Refusal(`The glob ${JSON.stringify(glob)} is negated or has too many stars. Write one like src/**/*.ts.`);
  }
  const start = await project.locate(base || ".");
  if ("skipped" in start) {
    if (start.skipped === "not_found") return { paths: [], ignored: 0 };
    throw refusalFor(glob, start.skipped);
  }
  if (!pattern) return { paths: [start.path], ignored: 0 };

  const matches = picomatch(pattern, { dot: true, noextglob: true });
  const maxDepth = pattern.includes("**") ? Number.POSITIVE_INFINITY : pattern.split("/").length;
  const found = { paths: [] as string[], ignored: 0 };
  const seen = { files: 0, directories: 0, entries: 0 };
  const count = (what: keyof typeof LIMITS) => {
    if (++seen[what] <= LIMITS[what]) return;
    const limit = LIMITS[what].toLocaleString("en-US");
    throw new Refusal(
      `The glob ${JSON.stringify(glob)} covers more than ${limit} ${what}. Narrow it to a folder or a file type.`,
    );
  };

  const walk = async (below: string[], inherited: IgnoreFile[]): Promise<void> => {
    count("directories");
    const directory = posix.join(start.path, ...below);
    const entries = await readdir(join(project.root, directory), { withFileTypes: true }).catch(() => []);
    const hasRules = entries.some(({ name }) => name === ".gitignore");
    const ignoreFiles = hasRules ? [...inherited, await readIgnoreFile(project, directory)] : inherited;
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      count("entries");
      const steps = [...below, entry.name];
      const path = posix.join(directory, entry.name);
      if (entry.isDirectory()) {
        if (steps.length >= maxDepth) continue;
        if (GENERATED_DIRECTORY.test(entry.name) || isIgnored(`${path}/`, ignoreFiles)) found.ignored++;
        else await walk(steps, ignoreFiles);
      } else if (matches(steps.join("/"))) {
        if (GENERATED_FILE.test(entry.name) || isIgnored(path, ignoreFiles)) found.ignored++;
        else {
          count("files");
          found.paths.push(path);
        }
      }
    }
  };

  const steps = start.path.split("/").filter(Boolean);
  const above = await Promise.all(steps.map((_, depth) => readIgnoreFile(project, steps.slice(0, depth).join("/"))));
  await walk(
    [],
    above.filter((file) => !isIgnored(`${start.path}/`, [file])),
  );
  return found;
}

async function readIgnoreFile(project: Project, directory: string): Promise<IgnoreFile> {
  const file = await project.read(posix.join(directory, ".gitignore"));
  const lines = "text" in file ? file.text.split(/\r?\n/).filter(isTame) : [];
  return { directory, rules: ignore({ allowRelativePaths: true }).add(lines) };
}

/** As in git, the nearest file that has a rule for the path decides. */
function isIgnored(path: string, ignoreFiles: IgnoreFile[]): boolean {
  for (const { directory, rules } of ignoreFiles.toReversed()) {
    const { ignored, unignored } = rules.test(
      directory === "" || directory === "." ? path : path.slice(directory.length + 1),
    );
    if (ignored || unignored) return ignored;
  }
  return false;
}
