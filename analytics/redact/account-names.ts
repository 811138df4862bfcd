import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import type { Logs } from "../load/load-logs.ts";
import { fieldsOf } from "../table/columns.ts";
import { quoteName, quoteText } from "../table/sql-text.ts";

const NAME = String.raw`[\p{L}\p{M}\p{N}_][\p{L}\p{M}\p{N}_.@-]*`;

/** A home folder in any system's spelling, its owner in the last group. It is valid in JavaScript and in DuckDB. */
export const HOME_FOLDER = String.raw`[\\/]+(?:Users|users|home)[\\/]+(${NAME})`;

/** In a path such as src/home/index.ts, what follows is no account. */
const ABSOLUTE_HOME = String.raw`(?:^|[^\w./\\-]|\\n| -\w|/mnt/\w|/var|/c)${HOME_FOLDER}`;

/** Accounts and sources that every machine has. Masking them would only take words out of commands. */
const NOBODY = /^(root|user|dev|admin|node|git|runner|ubuntu|shared|public|default|tmp|stdin|jev(-.*)?|.)$/i;

/**
 * The names of whoever may have written the logs or runs this command: the owner of each home folder that any record
 * mentions, chosen or not, each source, and this account.
 */
export async function accountNames({ table, input }: Logs, env: NodeJS.ProcessEnv): Promise<string[]> {
  const texts = `concat_ws(' ', ${fieldsOf("text").map(quoteName).join(", ")})`;
  const mentioned = await table.database.values<string>(`
    SELECT DISTINCT unnest(regexp_extract_all(text, ${quoteText(ABSOLUTE_HOME)}, 1)) FROM (SELECT ${texts} AS text FROM loaded)
    WHERE contains(text, 'home') OR contains(text, 'sers')`);
  const names = [
    ...mentioned,
    ...input.files.map(({ path }) => new RegExp(ABSOLUTE_HOME, "u").exec(resolve(path))?.[1]),
    ...(await table.database.values<string>("SELECT DISTINCT origin FROM loaded")),
    ...[basename(homedir()), env.USER, env.LOGNAME, env.USERNAME],
  ];
  // A company's account may be amy@example.com, and a sentence may end after the path.
  const spellings = names.flatMap((name) => (name ? [name.replace(/\.+$/, ""), name.split("@")[0] as string] : []));
  return [...new Set(spellings.map((name) => name.normalize()))].filter((name) => name && !NOBODY.test(name));
}
