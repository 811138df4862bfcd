import { posix, win32 } from "node:path";
import { isObject, type Json, type JsonObject } from "../json.ts";
import type { Machine } from "../rules/machine.ts";
import { isSecretFile } from "../rules/sensitive-paths.ts";
import { dialectOf, MAX_PATH_LENGTH } from "../rules/shell/script.ts";
import { maskFor } from "./found-values.ts";
import { withoutHanded } from "./handed-values.ts";
import { keyNamesOnly } from "./key-names.ts";

const PATH_MEMBER = /^(?:\w*_?path|file(?:_?name)?|destination|target_?file|uri)$/i;
/** Members that say where or how to write, not what. */
const PLACE_MEMBER = /^(?:owner|repo|branch|sha|mode|encoding|edit_mode|cell_id|cell_type|command)$/;
const STORE_TOOL = /secret|vault|credential|keychain|1password|bitwarden|doppler|infisical|parameter|env_?var/i;
const STORED_MEMBER = /^(?:\w*value|data|body|content|plaintext|payload|text|fields|secret_?string)$/i;
const MAX_DEPTH = 20;

/**
 * A tool's input as it may be sent or stored. Of a write to a file of secrets, the path and the key names are left, and
 * of a value for a secret store, a mask. Reducing twice changes nothing. The result is still to be masked.
 */
export function reducedInput(tool: string, input: JsonObject, machine: Machine): JsonObject {
  const isSecret = (path: string): boolean => isSecretFile(path) || leadsToSecretFile(path, machine);
  if (dialectOf(tool)) {
    if (typeof input.command !== "string") return input;
    const command = withoutHanded(input.command, isSecret);
    return command === input.command ? input : { ...input, command };
  }
  const isMcp = tool.startsWith("mcp__");
  if (!isMcp && !tool.endsWith("Edit") && tool !== "Write") return input;
  const isStore = isMcp && STORE_TOOL.test(tool);

  function reduce(value: Json, hide: ((text: string) => string) | undefined, depth: number): Json {
    if (typeof value === "string") return hide ? hide(value) : value;
    if (depth > MAX_DEPTH) return hide ? null : value;
    if (Array.isArray(value)) return value.map((item) => reduce(item, hide, depth + 1));
    if (!isObject(value)) return value;
    const members = Object.entries(value) as [string, Json][];
    const isWrite = members.some(
      ([name, path]) => PATH_MEMBER.test(name) && typeof path === "string" && isSecret(path),
    );
    const hiding = (name: string) => {
      if (hide) return hide;
      if (isStore && STORED_MEMBER.test(name)) return (text: string) => maskFor(text, "secret");
      return isWrite && !PATH_MEMBER.test(name) && !PLACE_MEMBER.test(name) ? keyNamesOnly : undefined;
    };
    return Object.fromEntries(members.map(([name, member]) => [name, reduce(member, hiding(name), depth + 1)]));
  }
  return reduce(input, undefined, 0) as JsonObject;
}

function leadsToSecretFile(path: string, machine: Machine): boolean {
  if (path.length > MAX_PATH_LENGTH || path.includes("\0") || path.startsWith("/dev/")) return false;
  const { resolve } = machine.platform === "win32" ? win32 : posix;
  const absolute = resolve(
    machine.cwd,
    path.replace(/^~(?=[\\/])/, () => machine.home),
  );
  return isSecretFile(machine.resolveLinks(absolute));
}
