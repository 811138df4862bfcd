import { statSync } from "node:fs";
import type { CassetteEntry, ChosenSettings } from "../../../hook/cassette/entry.ts";
import { InputError } from "../../errors.ts";
import { sumOf } from "../../report/counts.ts";
import { openCassette } from "./open-cassette.ts";
import { type CassetteReplay, hasUnanswered, replayCassette } from "./replay-cassette.ts";
import { saveCassette, slimCassette } from "./save-cassette.ts";

export interface CassettesReplay {
  schema: 1;
  settings: ChosenSettings;
  events: number;
  changed: number;
  missed: number;
  unseen: number;
  reworded: number;
  cassettes: CassetteReplay[];
  /** The files that could not be replayed at all. */
  unreadable: { path: string; reason: string }[];
  /** With `update`: false when nothing was written, because some decision is unknown. */
  updated?: boolean;
}

/** With `update`, today's decisions and these settings replace the recorded ones, in every file or in none. */
export async function replayCassettes(
  paths: readonly string[],
  settings: ChosenSettings,
  update: boolean,
): Promise<CassettesReplay> {
  const cassettes: CassetteReplay[] = [];
  const unreadable: CassettesReplay["unreadable"] = [];
  const rewrites: { path: string; size: number; entries: CassetteEntry[] }[] = [];
  for (const path of paths) {
    try {
      const { size } = statSync(path);
      const { replay, accept } = await replayCassette(openCassette(path, "event"), settings);
      cassettes.push(replay);
      if (update) rewrites.push({ path, size, entries: await slimCassette(accept()) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unreadable.push({ path, reason: error.message });
    }
  }

  const result: CassettesReplay = {
    schema: 1,
    settings,
    events: sumOf(cassettes, ({ events }) => events),
    changed: sumOf(cassettes, ({ changed }) => changed),
    missed: sumOf(cassettes, ({ missed }) => missed),
    unseen: sumOf(cassettes, ({ unseen }) => unseen),
    reworded: sumOf(cassettes, ({ reworded }) => reworded),
    cassettes,
    unreadable,
  };
  if (!update) return result;

  const isUnknown = cassettes.some(hasUnanswered) || result.missed > 0 || unreadable.length > 0;
  if (isUnknown) return { ...result, updated: false };
  const growing = rewrites.find(({ path, size }) => statSync(path).size !== size);
  if (growing) throw new InputError(`${growing.path} is still being recorded. End that session, then update.`);
  for (const { path, entries } of rewrites) await saveCassette(path, entries);
  return { ...result, updated: true };
}
