import { CHECKS } from "../../hook/checks/definitions.ts";
import { printable } from "../../hook/printable.ts";
import { peerQuirk } from "../load/formats/peers.ts";
import type { Logs } from "../load/load-logs.ts";
import { isOneOf } from "../table/sql-text.ts";
import { addTextFunction } from "../table/text-function.ts";
import { accountNames } from "./account-names.ts";
import type { Rule } from "./allow-list.ts";
import { commandMasker } from "./mask-command.ts";

const REMEMBERED = 50_000;

// jevwire also logs a `commit` check.
const ABOUT_A_CALL = [...CHECKS.flatMap(({ name, subjectIsCall }) => (subjectIsCall ? name : [])), "commit"];

/** Elsewhere a subject is a path, a file's content, a prompt or a reply. */
const IS_COMMAND = `tool_name IN ('Bash', 'PowerShell') AND ${isOneOf('"check"', ABOUT_A_CALL)} AND NOT ${peerQuirk("otherSubject")}`;

/** The rule that lets out a record's subject, masked, if it is a shell command. */
export async function maskedCommand(logs: Logs): Promise<Rule> {
  const mask = commandMasker(await accountNames(logs, process.env));
  const recent = new Map<string, string>();
  await addTextFunction(logs.table.database, "masked_command", (command) => {
    if (recent.size >= REMEMBERED) recent.clear();
    // Whoever gets the file may print a command with `jq -r`. Its lines and indents stay.
    if (!recent.has(command)) recent.set(command, mask(command).replace(/[^\n\t]+/g, printable));
    return recent.get(command) as string;
  });
  return (subject) => `CASE WHEN ${IS_COMMAND} AND ${subject} IS NOT NULL THEN masked_command(${subject}) END`;
}
