import { printable } from "../../hook/printable.ts";
import type { Logs } from "../load/load-logs.ts";
import type { Profile } from "../table/profile.ts";
import { accountNames } from "./account-names.ts";
import { commandMasker } from "./mask-command.ts";

const BATCH = 50_000;

const ABOUT_A_CALL = ["gate", "notice", "verification", "progress", "filter", "commit"];

/** Elsewhere a subject is a path, a file's content, a prompt or a reply. */
function subjectIsCommand({ check = "", tool_name, imported_from }: Profile): boolean {
  const isShell = tool_name === "Bash" || tool_name === "PowerShell";
  // jevwire's screen describes the result instead.
  return isShell && (check === "screen" ? !imported_from : ABOUT_A_CALL.includes(check));
}

/** Masks each distinct command of the counted records, into a new column of `entries`, `masked_command`. */
export async function addMaskedCommands(logs: Logs): Promise<void> {
  const { store } = logs;
  const { database } = store;
  const mask = commandMasker(await accountNames(logs, process.env));
  const isCommand = store.profileIs(subjectIsCommand);
  await database.run(`
    CREATE TABLE commands AS SELECT DISTINCT details ->> 'subject' AS command FROM entries
    WHERE ${store.counted} AND ${isCommand} AND command IS NOT NULL;
    CREATE TABLE masked_commands (command VARCHAR, masked VARCHAR)`);
  const appender = await database.connection.createAppender("masked_commands");
  for (let start = 0, more = true; more; start += BATCH) {
    const rows = await database.rows<{ command: string }>(
      `SELECT command FROM commands WHERE rowid BETWEEN ${start} AND ${start + BATCH - 1}`,
    );
    for (const { command } of rows) {
      appender.appendVarchar(command);
      // Whoever gets the file may print a command with `jq -r`. Its lines and indents stay.
      appender.appendVarchar(mask(command).replace(/[^\n\t]+/g, printable));
      appender.endRow();
    }
    more = rows.length === BATCH;
  }
  appender.closeSync();
  await database.run(`
    ALTER TABLE entries ADD COLUMN masked_command VARCHAR;
    UPDATE entries SET masked_command = masked FROM masked_commands WHERE ${isCommand} AND command = (details ->> 'subject')`);
}
