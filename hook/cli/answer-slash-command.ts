import { spawnSync } from "node:child_process";
import { json } from "node:stream/consumers";
import { EVENT_BYTES } from "../claude-code/limits.ts";
import { REPORT_COMMANDS } from "../claude-code/slash-commands.ts";
import { pluginOptionVariable } from "../options/option-values.ts";
import { shippedBundle } from "./shipped.ts";
import { switchSession } from "./switch-session.ts";

/** The part of a UserPromptExpansion event that is read. Claude Code sends it when the user types a slash command. */
interface Expansion {
  session_id: string;
  command_args?: string;
}

export async function answerSlashCommand(name: string): Promise<void> {
  const { session_id, command_args = "" } = (await json(process.stdin)) as Expansion;
  const start = REPORT_COMMANDS[name];
  const output = start ? report([...start, ...wordsOf(command_args)], session_id) : flip(name === "off", session_id);
  const reply = {
    // Whether the hooks are on is too important to leave to Claude's retelling.
    systemMessage: start ? undefined : output,
    hookSpecificOutput: {
      hookEventName: "UserPromptExpansion",
      additionalContext: `Output of /jev:${name}:\n${output}`,
    },
  };
  process.stdout.write(JSON.stringify(reply));
}

function flip(off: boolean, session: string): string {
  try {
    return switchSession(off, { session });
  } catch (error) {
    return `The jev hooks could not be switched ${off ? "off" : "on"}: ${(error as Error).message}`;
  }
}

function report(words: string[], session: string): string {
  const { stdout, stderr, status, error } = spawnSync(process.execPath, [shippedBundle("report"), ...words], {
    // The plugin's key is for the hooks. A report gets no more than it would in a terminal.
    env: { ...process.env, CLAUDE_CODE_SESSION_ID: session, [pluginOptionVariable("api_key")]: undefined },
    encoding: "utf8",
    maxBuffer: EVENT_BYTES,
    windowsHide: true,
  });
  if (error) return `jev-report could not be run: ${error.message}`;
  return [stdout, stderr, status === 0 ? "" : `jev-report ended with status ${status}.`].filter(Boolean).join("\n");
}

/** Quotes hold a word together. Nothing else means anything, so a backslash in a path stays. */
function wordsOf(typed: string): string[] {
  const words = typed.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
