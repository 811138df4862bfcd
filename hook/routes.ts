import type { Route } from "./checks/definition.ts";
import { CHECKS, type Check } from "./checks/definitions.ts";
import type { HookEvent } from "./claude-code/hook-event.ts";
import { isTool } from "./claude-code/tool-names.ts";
import type { Settings } from "./options/settings.ts";

export interface CheckRoute extends Route {
  /** The name under which it logs. */
  check: Check;
}

/** `npm run bundle` writes the plugin's hooks.json from it. */
export const ROUTES: readonly CheckRoute[] = CHECKS.flatMap(({ name, routes = [] }) =>
  routes.map((route) => ({ ...route, check: name })),
);

export function takes(route: Route, event: HookEvent, settings: Settings): boolean {
  const tools = route.on[event.hook_event_name];
  if (!tools || route.enabled?.(settings) === false) return false;
  const { tool_name = "" } = event;
  return tools === true || tools.some((tool) => isTool(tool, tool_name));
}
