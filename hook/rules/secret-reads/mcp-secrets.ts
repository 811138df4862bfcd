import { mayHoldSecrets } from "../sensitive-paths.ts";
import { SECRET_NOUN, SECRET_PLACE, SECRET_STORE, wordsOfName } from "./secret-commands.ts";
import { commandReadsSecret } from "./shell-secrets.ts";

/** Names of stores that mean something else in the name of a tool. */
const EVERYDAY_WORD = /^(?:op|age|pass|keeper|teller|chamber)$/;
const PARAMETER_STORE = /\b(?:parameter store|ssm\b.*\bparameters?|get parameters?(?: by path)?$)/;

/** What an argument's name says of its value. Searches and prose may speak of secrets without reading one. */
const ARGUMENTS: readonly (readonly [name: RegExp, readsSecret: (value: string) => boolean])[] = [
  [/\b(?:secret (?:id|name|path|arn|ref\w*)|decrypt\w*|reveal)\b/, (value) => value !== "false"],
  [/\b(?:commands?|cmd|script|code|args|argv)\b/, (value) => commandReadsSecret(value, "bash")],
  [
    /\b(?:kind|type|resources?|service|operation|action|method|tool|table|collection|endpoint)\b/,
    (value) => !/\s/.test(value) && namesSecrets(value),
  ],
  [/\b(?:paths?|files?|filename|filepath|uri|key)\b/, (value) => mayHoldSecrets(value) || /^\/?secrets?\//.test(value)],
  [/\b(?:sql|query)\b/, (value) => /\bselect\b/i.test(value) && namesSecrets(value)],
  [/\b(?:ur[il]|ref|reference|path|id|name|arn|endpoint|resource|sql|query)\b/, (value) => SECRET_PLACE.test(value)],
];

/** Whether an MCP call reads a secret store, by its server's name, its own name or its arguments. */
export function mcpReadsSecret(toolName: string, input: Record<string, unknown>): boolean {
  const server = toolName.split("__")[1] ?? "";
  // Obsidian calls a folder of notes a vault.
  const name = /obsidian/i.test(toolName) ? toolName.replace(/vault/gi, "") : toolName;
  if (SECRET_STORE.test(server.toLowerCase()) || namesSecrets(name)) return true;
  return argumentsOf(input).some(([name, value]) =>
    ARGUMENTS.some(([argument, reads]) => argument.test(name) && reads(`${value}`)),
  );
}

/** Every plain value in a call's input, however deep, with the words of its name. */
export function argumentsOf(input: Record<string, unknown>): [name: string, value: unknown][] {
  // A list in place of recursion, so that no nesting overflows the stack.
  const found: [name: string, value: unknown][] = [["", input]];
  for (const [name, value] of found) {
    if (Array.isArray(value)) for (const member of value) found.push([name, member]);
    else if (typeof value === "object" && value !== null)
      for (const [inner, member] of Object.entries(value)) found.push([wordsOfName(inner), member]);
  }
  return found.filter(([, value]) => typeof value !== "object");
}

function namesSecrets(name: string): boolean {
  const words = wordsOfName(name);
  const spellings = [...words.split(" "), ...name.toLowerCase().split(/[^a-z\d]+/)];
  const isStore = (word: string): boolean => SECRET_STORE.test(word) && !EVERYDAY_WORD.test(word);
  return SECRET_NOUN.test(words) || PARAMETER_STORE.test(words) || spellings.some(isStore);
}
