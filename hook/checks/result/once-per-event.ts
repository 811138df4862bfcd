import type { HookEvent } from "../../claude-code/hook-event.ts";

/** Several checks follow each tool call, and they share the work of parsing and masking it. */
export function oncePerEvent<T, Rest extends unknown[]>(read: (event: HookEvent, ...rest: Rest) => T): typeof read {
  const known = new WeakMap<HookEvent, T>();
  return (event, ...rest) => {
    if (!known.has(event)) known.set(event, read(event, ...rest));
    return known.get(event) as T;
  };
}
