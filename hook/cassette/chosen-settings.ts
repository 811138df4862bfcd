import { DEFAULT_SETTINGS, type Settings } from "../options/settings.ts";
import { idOf } from "../rules/user/rule.ts";
import type { ChosenSettings } from "./entry.ts";

const { record: _, ...deciding } = DEFAULT_SETTINGS;
export const TODAYS_DEFAULTS: ChosenSettings = deciding;

export function chosenSettings({ bars, record: _, ...rest }: Settings): ChosenSettings {
  // Masking and placeholders may change a rule's text, and an id that follows from the text would change with it.
  rest.rules &&= rest.rules.map((rule) => ({ ...rule, id: idOf(rule) }));
  const moved = differing(bars, DEFAULT_SETTINGS.bars);
  return { ...differing(rest, DEFAULT_SETTINGS), ...(Object.keys(moved).length > 0 && { bars: moved }) };
}

/** Today's defaults, under what was chosen, under `changes`. */
export function fullSettings(chosen: ChosenSettings = {}, changes: ChosenSettings = {}): Settings {
  return {
    ...DEFAULT_SETTINGS,
    ...chosen,
    ...changes,
    bars: { ...DEFAULT_SETTINGS.bars, ...chosen.bars, ...changes.bars },
  };
}

function differing<T extends object>(values: T, defaults: NoInfer<T>): Partial<T> {
  const entries = Object.entries(values);
  return Object.fromEntries(
    entries.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(defaults[name as keyof T])),
  ) as Partial<T>;
}
