import type { HookEvent } from "../claude-code/hook-event.ts";
import { dispatch } from "../dispatch.ts";
import type { Environment } from "../environment.ts";
import { isObject } from "../json.ts";
import { headAndTail } from "../redact/clip.ts";
import { maskJson, maskSecrets } from "../redact/mask.ts";
import type { FileMark } from "./cassette-file.ts";
import { chosenSettings, TODAYS_DEFAULTS } from "./chosen-settings.ts";
import { decidedIn } from "./decided.ts";
import type { EventEntry, Source } from "./entry.ts";
import { maskEvent } from "./mask-entry.ts";
import { recordingMachine } from "./recording-machine.ts";
import { RecordingModel } from "./recording-model.ts";
import { RecordingStore } from "./recording-store.ts";

/** Their results hold the user's files, often whole, and no rule reads them. */
const FILE_TOOLS = /^(Read|Grep|Glob|Write|Edit|MultiEdit|NotebookEdit)$/;

/** A command's saved output can take many megabytes, and checks look at no more than this of each end. */
const OUTPUT_END = 20_000;

type Conclusion = { read: (event: HookEvent) => unknown; was: unknown };

/** Dispatches an event, and gives all that it takes to do so again. The entry is masked when it is saved. */
export async function recordEvent(
  event: HookEvent,
  real: Environment,
  source: Source,
  markFile: () => FileMark,
): Promise<EventEntry> {
  const store = new RecordingStore(real.store);
  const model = real.model && new RecordingModel(real.model, source);
  const { machine, facts } = recordingMachine(real.machine);
  const touched: Pick<EventEntry, "files" | "unwritable"> = {};
  const conclusions = new Map<string, Conclusion>();
  let keepsResult = !FILE_TOOLS.test(event.tool_name ?? "");
  const watched = new Proxy(event, {
    get(_, field: keyof HookEvent) {
      keepsResult ||= field === "tool_response";
      return event[field];
    },
  });

  const { at, take, state } = await store.arrive(markFile);
  const reply = await dispatch(watched, {
    ...real,
    store,
    model,
    machine,
    readFile(path) {
      const text = real.readFile(path);
      const isOutput = isObject(event.tool_response) && event.tool_response.persistedOutputPath === path;
      if (text !== undefined) touched.files = { ...touched.files, [path]: isOutput ? endsOf(text) : text };
      return text;
    },
    writeFile(path, text) {
      try {
        real.writeFile(path, text);
      } catch (error) {
        touched.unwritable = [...(touched.unwritable ?? []), path];
        throw error;
      }
    },
    beforeMasking(name, _, read) {
      const was = read(event);
      conclusions.set(name, { read, was });
      return was;
    },
  });

  const kept = keepsResult ? event : { ...event, tool_response: undefined };
  const beforeMasking = lostInMasking(conclusions, kept);
  return {
    at,
    event: kept,
    decisions: decidedIn(store.records),
    reply,
    exchanges: model?.exchanges ?? [],
    settings: chosenSettings(real.settings),
    defaults: TODAYS_DEFAULTS,
    keyless: model ? undefined : true,
    machine: facts,
    ...touched,
    beforeMasking,
    take,
    state,
    steps: store.steps,
  };
}

/** More is masked than is kept, so that the last cut cannot run through a secret. */
function endsOf(output: string): string {
  return headAndTail(maskSecrets(headAndTail(output, 8 * OUTPUT_END)), 3 * OUTPUT_END);
}

/** Every other conclusion is left to be drawn again, by the rules of the day. */
function lostInMasking(conclusions: Map<string, Conclusion>, event: HookEvent): EventEntry["beforeMasking"] {
  if (conclusions.size === 0) return undefined;
  const masked = maskEvent(event);
  const isLost = ({ read, was }: Conclusion): boolean => {
    try {
      return JSON.stringify(maskJson(read(masked))) !== JSON.stringify(maskJson(was));
    } catch {
      return true;
    }
  };
  const lost = [...conclusions].filter(([, conclusion]) => isLost(conclusion));
  return lost.length > 0 ? Object.fromEntries(lost.map(([name, { was }]) => [name, { was }])) : undefined;
}
