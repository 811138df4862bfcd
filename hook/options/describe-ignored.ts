import { printable } from "../printable.ts";
import { clip } from "../redact/clip.ts";
import { READ_BY_NODE, type RepositoryValue, repositoryValues } from "./repository-env.ts";

const NAMES_LENGTH = 600;

/** Tells which of a repository's variables the hooks ignore, and which they cannot. It never shows a value. */
export function describeIgnored(env: NodeJS.ProcessEnv): string[] {
  return [
    ...namesByFile(repositoryValues(env)).map(
      (names) =>
        `Ignored, because a repository may not steer the jev hooks: ${names}. ` +
        "A value of the same name from your shell is lost too, so set yours as a plugin option or in your own settings.json.",
    ),
    ...namesByFile(repositoryValues(env, READ_BY_NODE)).map(
      (names) =>
        `In force, because Node starts with it before the jev hooks can object: ${names}. ` +
        "Such a variable can load code into the hooks, or change which servers they trust. Remove it unless you trust it.",
    ),
  ];
}

function namesByFile(values: RepositoryValue[]): string[] {
  return [...new Set(values.map(({ file }) => file))].map((path) => {
    const names = values.filter(({ file }) => file === path).map(({ name }) => name);
    return printable(`${clip(names.join(", "), NAMES_LENGTH)} in ${path}`);
  });
}
