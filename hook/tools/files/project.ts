import { isUtf8 } from "node:buffer";
import { constants } from "node:fs";
import { open, realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { isDirectory } from "../../log/find-data.ts";
import { isSensitivePath, isSurelySecretFile } from "../../rules/sensitive-paths.ts";
import { Refusal } from "../refusal.ts";

export const MAX_FILE_BYTES = 512 * 1024;

const SKIP_REASONS = {
  binary: "is not a UTF-8 text file",
  too_large: "is larger than 512 KB",
  sensitive: "may hold secrets, so it is never sent to Jev",
  outside_root: "is outside the project, or is a link that leaves it",
  not_found: "is not a readable file in the project",
  ignored: "is generated or ignored by git",
};

export type SkipReason = keyof typeof SKIP_REASONS;

export const refusalFor = (path: string, reason: SkipReason): Refusal =>
  new Refusal(`${JSON.stringify(path)} ${SKIP_REASONS[reason]}.`);

/** The files that a tool may read. A "located" path is relative to the root, with forward slashes and no link in it. */
export class Project {
  private constructor(
    readonly root: string,
    private readonly rootAsGiven: string,
  ) {}

  static async at(directory = process.cwd()): Promise<Project> {
    return new Project(await realpath(directory), resolve(directory));
  }

  async locate(path: string): Promise<{ path: string } | { skipped: SkipReason }> {
    const absolute = resolve(this.root, path);
    const asWritten = inside(this.root, absolute) ?? inside(this.rootAsGiven, absolute);
    const real = await realpath(absolute).catch(() => undefined);
    const located = real === undefined ? asWritten : inside(this.root, real);
    if (located === undefined) return { skipped: "outside_root" };
    // The full path counts too: in a session started in ~/.aws, a plain `config` is sensitive.
    const spellings = [asWritten ?? "", real ?? ""];
    // A folder called `tokens` is no file of secrets, and a glob may start in it.
    const holdsSecrets = spellings.some(isSurelySecretFile) && !isDirectory(absolute);
    if (holdsSecrets || spellings.some(isSensitivePath)) return { skipped: "sensitive" };
    return real === undefined ? { skipped: "not_found" } : { path: located };
  }

  async read(located: string): Promise<{ text: string } | { skipped: SkipReason }> {
    // Opening a named pipe would otherwise wait for ever.
    const flags = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;
    const file = await open(resolve(this.root, located), flags).catch(() => undefined);
    if (!file) return { skipped: "not_found" };
    try {
      const stats = await file.stat();
      if (!stats.isFile()) return { skipped: "not_found" };
      if (stats.size > MAX_FILE_BYTES) return { skipped: "too_large" };
      const bytes = await file.readFile();
      return isUtf8(bytes) && !bytes.includes(0) ? { text: new TextDecoder().decode(bytes) } : { skipped: "binary" };
    } finally {
      await file.close();
    }
  }
}

function inside(root: string, absolute: string): string | undefined {
  const steps = relative(root, absolute);
  return isAbsolute(steps) || steps.split(sep)[0] === ".." ? undefined : steps.replaceAll(sep, "/");
}
