import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import type { Logs } from "../load/load-logs.ts";
import { quoteText } from "../table/sql-text.ts";

const NAME = String.raw`[\p{L}\p{M}\p{N}_][\p{L}\p{M}\p{N}_.@-]*`;

/** A home folder in any system's spelling, its owner in the last group. It is valid in JavaScript and in DuckDB. */
export const HOME_FOLDER = String.raw`[\\/]+(?:Users|users|home)[\\/]+(${NAME})`;

/** In a path such as src/home/index.ts, what follows is no account. */
const ABSOLUTE_HOME = String.raw`(?:^|[^\w./\\-]|\\n| -\w|/mnt/\w|/var|/c)${HOME_FOLDER}`;

/** Accounts and sources that every machine has. Masking them would only take words out of commands. */
const NOBODY = /^(root|user|admin|node|git|runner|ubuntu|shared|public|default|tmp|stdin|jev(-.*)?|.)$/i;

/**
 * The names of whoever may have written the logs or runs this command: the owner of each home folder that any record
 * mentions, chosen or not, each source, and this account.
 */
export async function accountNames({ store, input }: Logs, env: NodeJS.ProcessEnv): Promise<string[]> {
  const mentioned = await store.database.rows<{ name: string }>(`
    SELECT DISTINCT unnest(regexp_extract_all(details, ${quoteText(ABSOLUTE_HOME)}, 1)) AS name FROM entries
    WHERE contains(details, 'home') OR contains(details, 'sers')`);
  const names = [
    ...mentioned.map(({ name }) => name),
    ...input.files.map(({ path }) => new RegExp(ABSOLUTE_HOME, "u").exec(resolve(path))?.[1]),
    ...store.origins.values,
    ...[basename(homedir()), env.USER, env.LOGNAME, env.USERNAME],
  ];
  // A company's account may be amy@example.com, and a sentence may end after the path.
  const spellings = names.flatMap((name) => (name ? [name.replace(/\.+$/, ""), name.split("@")[0] as string] : []));
  return [...new Set(spellings.map((name) => name.normalize()))].filter((name) => name && !NOBODY.test(name));
}
