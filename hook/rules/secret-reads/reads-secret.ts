import { RESOURCE_TOOL } from "../../claude-code/tool-names.ts";
import { aimsAtSecrets, isSensitiveGlob, mayHoldSecrets } from "../sensitive-paths.ts";
import { dialectOf } from "../shell/script.ts";
import { mcpReadsSecret } from "./mcp-secrets.ts";
import { commandReadsSecret } from "./shell-secrets.ts";

/** Whether the result of a call may be a secret itself, judged from the call alone. */
export function readsSecret(toolName: string, input: Record<string, unknown>, wrappers?: readonly string[]): boolean {
  if (toolName.startsWith("mcp__")) return mcpReadsSecret(toolName, input);
  if (toolName === RESOURCE_TOOL) return mcpReadsSecret(`mcp__${input.server}__read`, input);
  const dialect = dialectOf(toolName);
  if (dialect) return typeof input.command === "string" && commandReadsSecret(input.command, dialect, wrappers);
  return [input.file_path, input.path, input.glob].some(
    (path) => typeof path === "string" && (mayHoldSecrets(path) || aimsAtSecrets(path) || isSensitiveGlob(path)),
  );
}
