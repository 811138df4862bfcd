import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { claudeConfigDirectory } from "../../hook/log/data-directory.ts";
import { projectName } from "../../hook/rules/machine.ts";
import { cleanName } from "../table/columns.ts";
import { isOneOf, quoteText, rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

const slugOf = (path: string): string => path.replace(/[^a-zA-Z0-9]/g, "-");

/**
 * SQL that is true for the records of the project in which this command runs. The log holds only the name of a
 * project's folder, which two projects may share. Claude Code files each session's transcript under the whole path,
 * so only the sessions that it has filed under this one count.
 */
export async function inThisProject(table: Table, env: NodeJS.ProcessEnv): Promise<string> {
  const root = env.CLAUDE_PROJECT_DIR || process.cwd();
  const session = env.CLAUDE_CODE_SESSION_ID;
  const projects = join(claudeConfigDirectory(env), "projects");
  const slugs = existsSync(projects) ? readdirSync(projects) : [];
  const isFiled = (slug: string, id: string): boolean => existsSync(join(projects, slug, `${id}.jsonl`));
  // The shell may have left the project's root, but the session has not.
  const ownSlug = slugs.find((slug) => session && isFiled(slug, session)) ?? slugOf(root);

  const inThisSession = isOneOf("session_id", session ? [session] : []);
  const [logged] = await table.database.values<string | null>(
    `SELECT project FROM records WHERE ${inThisSession} ORDER BY position DESC LIMIT 1`,
  );
  const name = logged ?? cleanName(projectName({ projectRoot: root }) ?? "");
  const hasName = `project = ${quoteText(name)}`;
  const sessions = await table.database.values<string>(`SELECT DISTINCT session_id FROM records WHERE ${hasName}`);
  const filed = sessions.filter((id) => isFiled(ownSlug, id));
  return `(${inThisSession} OR ${hasName} AND session_id IN ${rowsOf(filed, "VARCHAR")})`;
}
