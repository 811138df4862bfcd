import { isObject } from "../../json.ts";
import type { Settings } from "../../options/settings.ts";
import { HOOK_TIMEOUT_SECONDS, registrations } from "../registrations.ts";
import type { SettingsFile } from "./settings-file.ts";

/** The last argument of each hook that `jev install` writes. Other tools have a `hook.cjs` too, and ours may move. */
const OWN_MARK = "--installed-by-jev-report";

type Group = { hooks: unknown[]; matcher?: unknown };
type Hooks = Record<string, unknown[]>;

const isGroup = (group: unknown): group is Group => isObject(group) && Array.isArray(group.hooks);
const isOwn = (hook: unknown): hook is { args: string[] } =>
  isObject(hook) && Array.isArray(hook.args) && hook.args.includes(OWN_MARK);

function hooksOf({ path, settings: { hooks = {} } }: SettingsFile): Hooks {
  if (isObject(hooks) && Object.values(hooks).every(Array.isArray)) return hooks as Hooks;
  throw new Error(`"hooks" in ${path} must be an object with a list for each event. Correct it and try again.`);
}

/** The path of the `hook.cjs` that this file registers, if it does. */
export function installedBundle(file: SettingsFile): string | undefined {
  const groups = Object.values(hooksOf(file)).flat().filter(isGroup);
  return groups.flatMap((group) => group.hooks).find(isOwn)?.args[0];
}

/** Whether this file registers just the events and tools that today's hooks need. */
export function isUpToDate(file: SettingsFile, { filter }: Settings): boolean {
  const installed = Object.entries(hooksOf(file)).flatMap(([event, groups]) =>
    groups.filter(isGroup).flatMap(({ hooks, matcher }) => (hooks.some(isOwn) ? [`${event} ${matcher}`] : [])),
  );
  const needed = registrations({ reads: filter }).map(({ event, matcher }) => `${event} ${matcher}`);
  return installed.sort().join() === needed.sort().join();
}

/** The settings without our hooks, and without the groups and events that only they filled. */
export function withoutOwnHooks(file: SettingsFile): Record<string, unknown> {
  if (!installedBundle(file)) return file.settings;
  const events = Object.entries(hooksOf(file)).flatMap(([event, groups]) => {
    const kept = groups.flatMap((group) => {
      if (!isGroup(group) || !group.hooks.some(isOwn)) return [group];
      return group.hooks.every(isOwn) ? [] : [{ ...group, hooks: group.hooks.filter((hook) => !isOwn(hook)) }];
    });
    return kept.length === 0 && groups.length > 0 ? [] : [[event, kept]];
  });
  return { ...file.settings, hooks: events.length > 0 ? Object.fromEntries(events) : undefined };
}

export function withOwnHooks(file: SettingsFile, bundle: string, { filter }: Settings): Record<string, unknown> {
  const hooks = { ...hooksOf({ ...file, settings: withoutOwnHooks(file) }) };
  for (const { event, matcher } of registrations({ reads: filter })) {
    // With `args`, Claude Code uses no shell, so spaces and quotes in the path need no care.
    const hook = { type: "command", command: "node", args: [bundle, event, OWN_MARK], timeout: HOOK_TIMEOUT_SECONDS };
    hooks[event] = [...(hooks[event] ?? []), { ...(matcher ? { matcher } : {}), hooks: [hook] }];
  }
  return { ...file.settings, hooks };
}
