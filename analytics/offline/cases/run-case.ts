import { existsSync } from "node:fs";
import { printable } from "../../../hook/printable.ts";
import { InputError } from "../../errors.ts";
import { findDecision, openingOf } from "../../explain/find-decision.ts";
import type { Logs } from "../../load/load-logs.ts";
import { checkOutput } from "../../output/check-output.ts";
import { confirm } from "../../output/confirm.ts";
import { saveOutput } from "../../output/output-file.ts";
import { warn } from "../../output/present.ts";
import { print } from "../../output/print.ts";
import { accountNames } from "../../redact/account-names.ts";
import { shellWord } from "../../report/shell-word.ts";
import { CASE_FILE, linesOf, readCaseFile } from "./case-files.ts";
import { type MadeCase, makeCase, type Wishes } from "./make-case.ts";

export interface CaseOptions extends Wishes {
  yes?: boolean;
  output?: string;
}

export async function runCase(logs: Logs, id: string, flags: CaseOptions): Promise<void> {
  const record = await openingOf(logs.table, await findDecision(logs.table, id));
  await saveCase(await makeCase(record, await accountNames(logs, process.env), flags), flags);
}

/** Prints the case, or adds it to a file once the person has read it. */
async function saveCase({ id, line, remarks }: MadeCase, { output = "-", yes = false }): Promise<void> {
  const destination = checkOutput(output, CASE_FILE);
  const exists = destination === "file" && existsSync(output);
  if (exists && readCaseFile(output).cases.some((other) => other.id === id)) {
    throw new InputError(`${output} has this case already, as ${id}. It stays as it is.`);
  }
  const asks = destination !== "stdout" && !yes;
  if (asks) process.stderr.write(`${JSON.stringify(JSON.parse(line), null, 2).replace(/.+/g, printable)}\n`);
  for (const remark of remarks) warn(remark);
  // `printable` spells a character as JSON does.
  if (destination === "stdout") return void print(`${printable(line)}\n`);
  if (asks)
    await confirm(`Secrets and people are masked, and the rest is your own text. Write it to ${output}?`, "written");
  const before = exists
    ? linesOf(output)
        .join("")
        .replace(/(?<=[^\n])$/, "\n")
    : "";
  await saveOutput(output, CASE_FILE, `${before}${printable(line)}\n`);
  warn(`${exists ? "added it to" : "wrote"} ${output}. Run it with: jev-report eval ${shellWord(output)}`);
}
