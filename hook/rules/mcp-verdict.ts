import { maskJson } from "../redact/mask.ts";
import { argumentsOf, mcpReadsSecret } from "./secret-reads/mcp-secrets.ts";
import { wordsOfName } from "./secret-reads/secret-commands.ts";
import { aimsAtSecrets, mayHoldSecrets } from "./sensitive-paths.ts";
import { firstOf, type Match } from "./user/rulebook.ts";
import { byRule, judge, skip, type Verdict } from "./verdict.ts";

const OWN_TOOLS = "mcp__plugin_jev_jev__";

/** Whether this is one of the plugin's own MCP tools, which no check looks at. */
export const isOwnTool = (toolName: string): boolean =>
  toolName.startsWith(OWN_TOOLS) && !toolName.includes("__", OWN_TOOLS.length);

const READING_NAME = /^(?:get|list|read|search|query|fetch|describe|find)\b/;
/** As in `find_and_replace` or `get_or_create`. */
const SECOND_ACTION =
  /\b(?:and|or|then) (?:create|update|delete|remove|replace|modify|write|set|send|apply|run|execute)\b/;
const WRITING_METHOD = /^(?:post|put|patch|delete|create|update|upsert|insert|remove|drop|write|set|send|execute)\b/;
const WRITING_SQL =
  /\b(?:(?:insert|replace|merge)\s+(?:\w+\s+){0,2}into|update\s+(?:\S{1,200}\s+){1,4}set|delete\s+(?:\w+\s+)?from|(?:drop|alter|create)\s+(?:\w+\s+){0,3}(?:table|database|schema|index|view|function|procedure|trigger|role|user|extension|sequence|type|policy)|into\s+(?:outfile|dumpfile))\b|(?:^|;)\s{0,200}(?:truncate|grant|revoke|call|exec|execute|vacuum|copy|attach|do|drop|alter|insert|mutation)\s/i;

export function mcpVerdict(toolName: string, input: Record<string, unknown>, matches: readonly Match[] = []): Verdict {
  if (isOwnTool(toolName)) return skip("it is one of the plugin's own tools");
  const firm = firstOf(matches, "stop") ?? firstOf(matches, "judge");
  if (firm) return byRule(firm.rule);
  const words = toolName
    .slice(toolName.lastIndexOf("__") + 2)
    .replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, " ")
    .toLowerCase();
  const onlyReads = READING_NAME.test(words) && !SECOND_ACTION.test(words);
  const vouched = onlyReads ? undefined : firstOf(matches, "skip");
  if (!onlyReads && !vouched) return judge("the tool's name does not say that it only reads");

  for (const [name, value] of argumentsOf(input)) {
    const concern = typeof value === "string" ? argumentConcern(name, value) : undefined;
    if (concern) return judge(concern);
  }
  if (mcpReadsSecret(toolName, input)) return judge("it may read a secret");
  return vouched ? byRule(vouched.rule) : skip("the tool's name says that it only reads");
}

function argumentConcern(name: string, value: string): string | undefined {
  if (WRITING_SQL.test(withoutComments(value))) return "an argument holds an SQL statement that writes";
  if (/\b(?:method|verb|action|operation|op|mode)$/.test(name) && WRITING_METHOD.test(wordsOfName(value)))
    return "an argument names a method that writes";
  // Prose may speak of such a file without naming one to read.
  const isPath = /^(?:[/~.]|[a-z]:\\)/i.test(value) || (/[./\\]/.test(value) && !/\s|^https?:/.test(value));
  if (isPath && (mayHoldSecrets(value) || aimsAtSecrets(value))) return "an argument is a sensitive path";
  // An id can look like a random string or be called a key, and a cursor is often called a token.
  const masked = /\b(?:page|next|continuation|pagination|cursor)\b|^(?:issue |project )?keys?$/.test(name)
    ? maskJson(value)
    : maskJson({ [name.replaceAll(" ", "_")]: value });
  return /\[REDACTED:(?!random)/.test(JSON.stringify(masked)) ? "an argument holds a secret" : undefined;
}

/** Both readings are kept, because what looks like a comment may be inside a string. */
const withoutComments = (sql: string): string => `${sql};${sql.replace(/\/\*[\s\S]*?(?:\*\/|$)|--.*/g, " ")}`;
