import { EVENT_NAMES, type EventName } from "./event/hook-event.ts";
import { ROUTES, toolMatcher } from "./routes.ts";

export const HOOK_TIMEOUT_SECONDS = 5;

export interface Registration {
  event: EventName;
  /** A regular expression for tool names. Without one, every occurrence of the event is wanted. */
  matcher?: string;
}

/** One for each event that a route takes: what the plugin and `jev install` register with Claude Code. */
export function registrations(): Registration[] {
  return EVENT_NAMES.flatMap((event) => {
    const wanted = ROUTES.flatMap<string | true>((route) => route.on[event] ?? []);
    const tools = wanted.filter((tool) => tool !== true);
    if (wanted.length === 0) return [];
    return [wanted.includes(true) ? { event } : { event, matcher: toolMatcher([...new Set(tools)]) }];
  });
}
