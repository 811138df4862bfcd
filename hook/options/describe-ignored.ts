import { printable } from "../printable.ts";
import { clip } from "../redact/clip.ts";
import { repositoryValues } from "./repository-env.ts";

const NAMES_LENGTH = 600;

/** Tells, for each of a repository's settings files, which of its variables the hooks ignore. It never shows a value. */
export function describeIgnored(env: NodeJS.ProcessEnv): string[] {
  const values = repositoryValues(env);
  return [...new Set(values.map(({ file }) => file))].map((path) => {
    const names = values.filter(({ file }) => file === path).map(({ name }) => name);
    return printable(
      `Ignored, because a repository may not steer the jev hooks: ${clip(names.join(", "), NAMES_LENGTH)} in ${path}. ` +
        "A value of the same name from your shell is lost too, so set yours as a plugin option or in your own settings.json.",
    );
  });
}
