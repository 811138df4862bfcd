import { isEditingTool } from "../../claude-code/tool-names.ts";
import { dialectOf } from "../shell/script.ts";

/** A rule's `match`, taken apart. Each text may hold wildcards. */
export type Pattern =
  | { kind: "command"; tool: string; program: string; args: string }
  | { kind: "file"; tool: string; path: string }
  | { kind: "mcp"; tool: string };

const TOOL_AND_TEXT = /^(\w+)(?:\(\s*(.*?)\s*\))?$/s;
const MCP_TOOL = /^mcp__[\w*.-]+$/;
/** Words with single spaces and no shell syntax, as most patterns are. */
const PLAIN = /^[\w./*=@:,+~-]+(?: [\w./*=@:,+~-]+)*$/;
const QUOTED = /"([^"]*)"|'([^']*)'/g;

/** Gives the pattern, or the end of a sentence that says what is wrong with it. */
export function parsePattern(match: string): Pattern | string {
  if (match.startsWith("mcp__")) {
    if (!MCP_TOOL.test(match)) return "must name MCP tools without brackets or spaces";
    // As in Claude Code, a server's name stands for all its tools.
    return { kind: "mcp", tool: match.includes("__", "mcp__".length) || match.endsWith("*") ? match : `${match}__*` };
  }
  const parts = TOOL_AND_TEXT.exec(match);
  const tool = parts?.[1] ?? "";
  const text = parts?.[2];
  if (!parts) return "must be a tool's name, then a pattern in brackets";
  if (text === "") return "has nothing between its brackets";
  if (dialectOf(tool)) return commandPattern(tool, text ?? "*");
  if (!isEditingTool(tool))
    return "must start with Bash, PowerShell, Edit, Write or mcp__, the tools that the gate sees";
  return pathFault(text ?? "") ?? { kind: "file", tool, path: text ?? "//**" };
}

function commandPattern(tool: string, written: string): Pattern | string {
  const text = written.endsWith(":*") ? `${written.slice(0, -2)} *` : written;
  if (PLAIN.test(text)) return programAndArgs(tool, text, text.indexOf(" "));
  const bare = text.replace(QUOTED, (quoted) => "x".repeat(quoted.length));
  if (/[;&|<>`\n]|\$\(/.test(bare)) return "must be one command, since each command of a line is matched by itself";
  if (/["']/.test(bare)) return "has a quote that is not closed";
  const { program, args } = programAndArgs(tool, text, bare.search(/\s/));
  return { kind: "command", tool, program: asRead(program), args: asRead(args) };
}

function programAndArgs(tool: string, text: string, space: number): Pattern & { kind: "command" } {
  return {
    kind: "command",
    tool,
    program: space < 0 ? text : text.slice(0, space),
    args: space < 0 ? "" : text.slice(space + 1),
  };
}

/** As the shell parser spells the same words. */
function asRead(text: string): string {
  return text
    .replace(QUOTED, "$1$2")
    .replace(/\$HOME\b|\$\{HOME\}/g, "~")
    .replace(/\s+/g, " ")
    .trim();
}

/** What would keep a pattern for paths from ever matching. */
export function pathFault(path: string): string | undefined {
  if (/\{.*,.*\}|\?|^!/.test(path)) return "may have * and ** as wildcards, and no other";
  return /^[$%]/.test(path) ? "cannot use a variable, but may start with ~/" : undefined;
}
