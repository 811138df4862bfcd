import { randomUUID } from "node:crypto";
import type { HookEvent } from "../claude-code/hook-event.ts";
import type { Reply } from "../claude-code/reply.ts";
import { dispatch } from "../dispatch.ts";
import type { Environment } from "../environment.ts";
import type { FileMark } from "./cassette-file.ts";
import { chosenSettings, TODAYS_DEFAULTS } from "./chosen-settings.ts";
import { decidedIn } from "./decided.ts";
import type { EventEntry, Provenance } from "./entry.ts";
import { recordingMachine } from "./recorded-world.ts";
import { RecordingModel } from "./recording-model.ts";
import { RecordingStore } from "./recording-store.ts";
import { Witness } from "./witness.ts";

/** Dispatches an event, and gives its reply and an entry with which to do so again. A fault in that costs no reply. */
export async function recordEvent(
  event: HookEvent,
  real: Environment,
  provenance: Provenance,
  markFile: () => FileMark,
  newKey: () => string = randomUUID,
): Promise<{ reply: Reply; makeEntry(): EventEntry }> {
  const store = new RecordingStore(real.store);
  const model = real.model && new RecordingModel(real.model, provenance);
  const { machine, facts } = recordingMachine(real.machine);
  const unwritable: string[] = [];
  const writeFile = (path: string, text: string): void => {
    try {
      real.writeFile(path, text);
    } catch (error) {
      unwritable.push(path);
      throw error;
    }
  };
  const witness = new Witness({ ...real, store, model, machine, writeFile });

  const { at, take, state, key } = await store.arrive(markFile, newKey);
  const reply = await dispatch(event, witness.environment);
  const whole: EventEntry = {
    at,
    event,
    decisions: decidedIn(store.records),
    reply,
    exchanges: model?.exchanges ?? [],
    settings: chosenSettings(real.settings),
    defaults: TODAYS_DEFAULTS,
    keyless: model ? undefined : true,
    machine: facts,
    unwritable: unwritable.length > 0 ? unwritable : undefined,
    take,
    state,
    steps: store.steps,
  };
  return { reply, makeEntry: () => witness.slim(whole, key) };
}
