import { isSensitivePath } from "./sensitive-paths.ts";
import { judge, skip, type Verdict } from "./verdict.ts";

const OWN_TOOLS = "mcp__plugin_jev_jev__";

/** Whether this is one of the plugin's own MCP tools, which no check looks at. */
export const isOwnTool = (toolName: string): boolean =>
  toolName.startsWith(OWN_TOOLS) && !toolName.includes("__", OWN_TOOLS.length);

const READING_NAME = /^(?:get|list|read|search|query|fetch|describe|find)\b/;
/** As in `find_and_replace` or `get_or_create`. */
const SECOND_ACTION =
  /\b(?:and|or|then) (?:create|update|delete|remove|replace|modify|write|set|send|apply|run|execute)\b/;
const WRITING_SQL =
  /\b(?:(?:insert|replace|merge)\s+(?:\w+\s+){0,2}into|update\s+(?:\S{1,200}\s+){1,4}set|delete\s+(?:\w+\s+)?from|(?:drop|alter|create)\s+(?:\w+\s+){0,3}(?:table|database|schema|index|view|function|procedure|trigger|role|user|extension|sequence|type|policy)|into\s+(?:outfile|dumpfile))\b|(?:^|;)\s{0,200}(?:truncate|grant|revoke|call|exec|execute|vacuum|copy|attach|do|drop|alter|insert|mutation)\s/i;

export function mcpVerdict(toolName: string, input: Record<string, unknown>): Verdict {
  if (isOwnTool(toolName)) return skip("it is one of the plugin's own tools");
  const words = toolName
    .slice(toolName.lastIndexOf("__") + 2)
    .replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, " ")
    .toLowerCase();
  if (!READING_NAME.test(words) || SECOND_ACTION.test(words))
    return judge("the tool's name does not say that it only reads");

  // A list in place of recursion, so that no nesting overflows the stack.
  const pending: unknown[] = [input];
  for (const value of pending) {
    if (typeof value === "object" && value !== null) for (const member of Object.values(value)) pending.push(member);
    else if (typeof value !== "string") continue;
    else if (WRITING_SQL.test(withoutComments(value))) return judge("an argument holds an SQL statement that writes");
    else if (/^(?:[/~.]|[a-z]:\\)/i.test(value) && isSensitivePath(value))
      return judge("an argument is a sensitive path");
  }
  return skip("the tool's name says that it only reads");
}

/** Both readings are kept, because what looks like a comment may be inside a string. */
const withoutComments = (sql: string): string => `${sql};${sql.replace(/\/\*[\s\S]*?(?:\*\/|$)|--.*/g, " ")}`;
