import { TODAYS_DEFAULTS } from "../../../hook/cassette/chosen-settings.ts";
import { type CassetteEntry, type ChosenSettings, isEvent } from "../../../hook/cassette/entry.ts";

export type MovedDefaults = Record<string, { from: unknown; to: unknown }>;

const flat = ({ bars, ...rest }: ChosenSettings): Record<string, unknown> => ({ ...rest, ...bars });

/** The settings that some event left at their default, where this release has another, and `changes` sets none. */
export function movedDefaults(entries: readonly CassetteEntry[], changes: ChosenSettings): MovedDefaults {
  const [today, tried] = [flat(TODAYS_DEFAULTS), flat(changes)];
  const events = entries.filter(isEvent);
  const moved: MovedDefaults = {};
  for (const defaults of new Set(events.map((event) => event.defaults))) {
    for (const [name, from] of Object.entries(flat(defaults))) {
      const to = today[name];
      if (to === undefined || name in tried || JSON.stringify(from) === JSON.stringify(to)) continue;
      const isUsed = events.some((event) => event.defaults === defaults && !(name in flat(event.settings)));
      if (isUsed) moved[name] = { from, to };
    }
  }
  return moved;
}
