import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { GATE_MODES } from "../checks/gate/names.ts";
import { DEFAULT_SWITCHES, PRIVACY_LEVELS } from "./settings.ts";

/** How an option's text is read. `read` gives `undefined` for a bad value. */
export interface OptionValue<T> {
  expected: string;
  read(text: string): T | undefined;
}

function oneOf<T extends string>(words: readonly T[]): OptionValue<T> {
  return { expected: `one of ${words.join(", ")}`, read: (text) => words.find((word) => word === text.toLowerCase()) };
}

export const SWITCH: OptionValue<boolean> = {
  expected: "true or false",
  read: (text) => (/^(true|1|yes|on)$/i.test(text) ? true : /^(false|0|no|off)$/i.test(text) ? false : undefined),
};

const WORD: OptionValue<string> = {
  expected: "one word in plain ASCII",
  read: (text) => (/^[!-~]+$/.test(text) ? text : undefined),
};

const PROBABILITY: OptionValue<number> = {
  expected: "a number from 0 to 1, such as 0.85",
  read: (text) => (Number(text) >= 0 && Number(text) <= 1 ? Number(text) : undefined),
};

// Hooks run in the project's folder, so a relative path would let any project bring its own policy.
const FULL_PATH: OptionValue<string> = {
  expected: "a full path, or one that starts with ~/",
  read: (text) => [withHome(text)].find(isAbsolute),
};

/** No shell reads an option, so nothing else would expand `~/`. */
export function withHome(path: string): string {
  return /^~[/\\]/.test(path) ? join(homedir(), path.slice(2)) : path;
}

const WEB_ADDRESS: OptionValue<string> = {
  expected: "an address that starts with https:// or http://",
  read: (text) => (/^https?:\/\//i.test(text) && URL.canParse(text) ? text : undefined),
};

const MCP_TOOL_NAMES: OptionValue<readonly string[]> = {
  expected: "full names of MCP tools with commas between them, such as mcp__wiki__get_page",
  read(text) {
    const names = text.split(/[\s,]+/).filter(Boolean);
    return names.every((name) => /^mcp__[\w.-]+__[\w.-]+$/.test(name)) ? names : undefined;
  },
};

const SWITCHES = Object.fromEntries(Object.keys(DEFAULT_SWITCHES).map((name) => [name, SWITCH]));

export const OPTION_VALUES = {
  api_key: WORD,
  gate: oneOf(GATE_MODES),
  auto_threshold: PROBABILITY,
  ...(SWITCHES as Record<keyof typeof DEFAULT_SWITCHES, typeof SWITCH>),
  filter_tools: MCP_TOOL_NAMES,
  policy_file: FULL_PATH,
  privacy: oneOf(PRIVACY_LEVELS),
  model: WORD,
  base_url: WEB_ADDRESS,
};

export type OptionName = keyof typeof OPTION_VALUES;
export type ValueOf<Name extends OptionName> = NonNullable<ReturnType<(typeof OPTION_VALUES)[Name]["read"]>>;

export const OPTION_NAMES = Object.keys(OPTION_VALUES) as OptionName[];

export const pluginOptionVariable = (name: OptionName): string => `CLAUDE_PLUGIN_OPTION_${name.toUpperCase()}`;
