import { EVENT_FIELDS, HOOK_TOOL, WATCH_FLAG } from "../hook/claude-code/hook-event.ts";
import { HOOK_TIMEOUT_SECONDS, type Registration, registrations } from "../hook/claude-code/registrations.ts";
import { SLASH_COMMANDS, SLASH_FLAG, SLASH_TIMEOUT_SECONDS } from "../hook/claude-code/slash-commands.ts";
import { bundleFile } from "../hook/cli/shipped.ts";
import { OPTION_NAMES, pluginOptionVariable } from "../hook/options/option-values.ts";

const placeholder = (name: string): string => `\${${name}}`;
const bundle = (name: string): string => `${placeholder("CLAUDE_PLUGIN_ROOT")}/dist/${bundleFile(name)}`;

const command = (name: string, ...args: string[]) => ({
  type: "command",
  command: "node",
  args: [bundle(name), ...args],
});

function handlers({ event }: Registration): object[] {
  // The server is not connected yet when a session starts.
  if (event === "SessionStart") return [command("hook", event)];
  const input = Object.fromEntries(
    ["hook_event_name", ...EVENT_FIELDS[event]].map((name) => [name, placeholder(name)]),
  );
  const served = { type: "mcp_tool", server: "plugin:jev:jev", tool: HOOK_TOOL, input };
  return event === "Stop" ? [served, command("hook", event, WATCH_FLAG)] : [served];
}

const hooks = registrations().map((registration) => [
  registration.event,
  [
    {
      matcher: registration.matcher,
      hooks: handlers(registration).map((handler) => ({ ...handler, timeout: HOOK_TIMEOUT_SECONDS })),
    },
  ],
]);

const UserPromptExpansion = SLASH_COMMANDS.map((name) => ({
  matcher: `^jev:${name}$`,
  hooks: [{ ...command("jev", name, SLASH_FLAG), timeout: SLASH_TIMEOUT_SECONDS }],
}));

// A server gets no option by itself. Each arrives under the name that a command hook sees, and never as
// TYPESAFE_API_KEY, where an unset option would blank the key from the user's shell.
const env = OPTION_NAMES.map((name) => [pluginOptionVariable(name), placeholder(`user_config.${name}`)]);

/** The plugin's files that follow from the source, by path. */
export const PLUGIN_FILES = {
  "plugin/hooks/hooks.json": { hooks: { ...Object.fromEntries(hooks), UserPromptExpansion } },
  "plugin/.mcp.json": { mcpServers: { jev: { command: "node", args: [bundle("mcp")], env: Object.fromEntries(env) } } },
};
