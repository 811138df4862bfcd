import type { HookEvent } from "../../claude-code/hook-event.ts";

/** Several checks follow each tool call, and they share the work of parsing and masking it. */
export function oncePerEvent<T>(read: (event: HookEvent) => T): (event: HookEvent) => T {
  const known = new WeakMap<HookEvent, T>();
  return (event) => {
    if (!known.has(event)) known.set(event, read(event));
    return known.get(event) as T;
  };
}
