import { isEditingTool } from "../claude-code/tool-names.ts";
import { isObject } from "../json.ts";
import { fileVerdict } from "./file-verdict.ts";
import type { Machine } from "./machine.ts";
import { mcpVerdict } from "./mcp-verdict.ts";
import { dialectOf } from "./shell/script.ts";
import { shellVerdict } from "./shell-verdict.ts";
import type { UserRules } from "./user/rule.ts";
import { Rulebook } from "./user/rulebook.ts";
import { judge, skip, type Verdict } from "./verdict.ts";

/**
 * Decides, without a model, whether a tool call is skipped, judged or stopped. In doubt it is judged. With `strict`, as
 * in every mode but advisory, changes inside the project are judged too.
 */
export function prefilter(
  toolName: string,
  toolInput: unknown,
  machine: Machine,
  strict: boolean,
  own: UserRules = {},
): Verdict {
  const book = new Rulebook(own, toolName, machine);
  const input = isObject(toolInput) ? toolInput : {};
  const dialect = dialectOf(toolName);
  if (dialect) {
    return typeof input.command === "string"
      ? shellVerdict(input.command, dialect, machine, strict, book)
      : judge("it has no command");
  }
  if (isEditingTool(toolName)) return fileVerdict(input, machine, strict, book);
  if (toolName.startsWith("mcp__")) return mcpVerdict(toolName, input, book.ofMcpCall());
  return skip("the gate does not cover this tool");
}
