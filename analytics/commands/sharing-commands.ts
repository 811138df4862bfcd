import type { Command } from "commander";
import { addExport } from "./export.ts";
import { addRedact } from "./redact.ts";
import { addSql } from "./sql.ts";

export function addSharingCommands(program: Command): void {
  for (const addCommand of [addRedact, addExport, addSql]) addCommand(program);
}
