import { ROUTES } from "../routes.ts";
import { EVENT_NAMES, type EventName } from "./hook-event.ts";
import { READING_TOOLS } from "./tool-names.ts";

export const HOOK_TIMEOUT_SECONDS = 5;

export interface Registration {
  event: EventName;
  /** A regular expression for tool names. Without one, every occurrence of the event is wanted. */
  matcher?: string;
}

/**
 * One for each event that a route takes: what the plugin and `jev install` register with Claude Code. A process after
 * every Read, Grep and Glob is too dear for a count of repeats, so command hooks leave `reads` out unless they filter.
 */
export function registrations({ reads } = { reads: true }): Registration[] {
  return EVENT_NAMES.flatMap((event) => {
    const wanted = ROUTES.flatMap<string | true>((route) => route.on[event] ?? []);
    const tools = wanted.filter((tool) => tool !== true).filter((tool) => reads || !READING_TOOLS.includes(tool));
    if (wanted.length === 0) return [];
    return [wanted.includes(true) ? { event } : { event, matcher: `^(${[...new Set(tools)].join("|")})$` }];
  });
}
