import { setImmediate as nextTurn } from "node:timers/promises";
import { Answers, play, restored } from "../../../hook/cassette/answers.ts";
import { chosenSettings, fullSettings, TODAYS_DEFAULTS } from "../../../hook/cassette/chosen-settings.ts";
import { decidedIn } from "../../../hook/cassette/decided.ts";
import {
  type CassetteEntry,
  type ChosenSettings,
  type Decided,
  type EventEntry,
  type Exchange,
  isEvent,
} from "../../../hook/cassette/entry.ts";
import { Witness } from "../../../hook/cassette/witness.ts";
import type { Reply } from "../../../hook/claude-code/reply.ts";
import { dispatch } from "../../../hook/dispatch.ts";
import { groupBy } from "../../../hook/group-by.ts";
import { type DecisionModel, JevError, type JevRequest } from "../../../hook/jev/decision-model.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { remembered } from "../../../hook/remembered.ts";
import { newSessionState, parseSessionState } from "../../../hook/session/session.ts";
import { MemoryStore } from "../runner.ts";
import { inRecordedOrder } from "./recorded-order.ts";
import { replayEnvironment } from "./replay-environment.ts";

export interface Miss {
  request: JevRequest;
  /** Set when the request is recorded, and its answer is not usable. */
  fault?: string;
}

/** What today's hooks make of a recorded event. */
export interface Rerun {
  decisions: Decided[];
  reply: Reply;
  /** The recorded exchanges that were used. */
  exchanges: Exchange[];
  misses: Miss[];
  witness?: Witness;
}

/** Runs every event through the dispatcher, each recording segment in a state of its own. */
export async function rerun(
  entries: readonly CassetteEntry[],
  changes: ChosenSettings,
  witnessed?: "witnessed",
): Promise<Map<CassetteEntry, Rerun>> {
  const answers = new Answers(entries);
  const reruns = new Map<CassetteEntry, Rerun>();
  const settingsFor = remembered((chosen) => fullSettings(JSON.parse(chosen), changes));
  const segments = groupBy(entries.filter(isEvent), ({ take, event }) => `${take} ${event.session_id}`);
  for (const events of segments.values()) {
    const known = events.find(({ state }) => state)?.state;
    const segment = { state: known ? parseSessionState(JSON.stringify(known)) : newSessionState() };
    await inRecordedOrder(events, async (entry, visit) => {
      const keepsState = Boolean(entry.event.session_id);
      const store = new MemoryStore(segment, visit, keepsState);
      const settings = settingsFor(JSON.stringify(entry.settings));
      reruns.set(entry, await rerunEvent(entry, store, answers, settings, witnessed));
    });
  }
  return reruns;
}

async function rerunEvent(
  entry: EventEntry,
  store: MemoryStore,
  answers: Answers,
  settings: Settings,
  witnessed?: "witnessed",
): Promise<Rerun> {
  const exchanges: Exchange[] = [];
  const misses: Miss[] = [];
  const model: DecisionModel = {
    async ask(request) {
      const unused = entry.exchanges.filter((own) => !exchanges.includes(own));
      const found = answers.find(request, unused);
      // Another event's answer holds for this one too. Its timeout does not.
      const exchange = found && (found.reply || entry.exchanges.includes(found)) ? found : undefined;
      if (exchange) exchanges.push(exchange);
      // As over a network, the event's other checks get as far as they can before an answer comes.
      await nextTurn();
      try {
        if (exchange) return play(exchange);
        throw new JevError("cassette-miss", "The request is not recorded.");
      } catch (error) {
        if ((error as JevError).kind === "cassette-miss")
          misses.push({ request: withOwnText(request, entry), fault: exchange && (error as Error).message });
        throw error;
      }
    },
  };
  const environment = replayEnvironment(entry, { settings, store, model: entry.keyless ? undefined : model });
  const witness = witnessed && new Witness(environment);
  const reply = await dispatch(entry.event, witness?.environment ?? environment);
  return { decisions: decidedIn(store.records), reply, exchanges, misses, witness };
}

/** What the event left out is in its own request, even when that is now worded otherwise. */
function withOwnText(request: JevRequest, { exchanges }: EventEntry): JevRequest {
  const own = exchanges.find(({ request: { questions } }) =>
    Object.keys(questions).some((id) => id in request.questions),
  );
  return own ? restored(request, own.request) : request;
}

/** The entry with today's decisions. Answers that went unused stay, for the day when a setting is moved back. */
export function withRerun(entry: CassetteEntry, run: Rerun | undefined): CassetteEntry {
  return run && isEvent(entry)
    ? { ...entry, decisions: run.decisions, reply: run.reply, defaults: TODAYS_DEFAULTS }
    : entry;
}

export function withSettings(entry: CassetteEntry, changes: ChosenSettings): CassetteEntry {
  return isEvent(entry) ? { ...entry, settings: chosenSettings(fullSettings(entry.settings, changes)) } : entry;
}
