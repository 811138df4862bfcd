import { setImmediate as nextTurn } from "node:timers/promises";
import { Answers, play, restored } from "../../../hook/cassette/answers.ts";
import { fullSettings, TODAYS_DEFAULTS } from "../../../hook/cassette/chosen-settings.ts";
import { decidedIn } from "../../../hook/cassette/decided.ts";
import {
  type CassetteEntry,
  type ChosenSettings,
  type Decided,
  type EventEntry,
  type Exchange,
  isEvent,
  type Step,
} from "../../../hook/cassette/entry.ts";
import { Witness } from "../../../hook/cassette/witness.ts";
import type { Reply } from "../../../hook/claude-code/reply.ts";
import { dispatch } from "../../../hook/dispatch.ts";
import { groupBy } from "../../../hook/group-by.ts";
import { type DecisionModel, JevError, type JevRequest } from "../../../hook/jev/decision-model.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { remembered } from "../../../hook/remembered.ts";
import { newSessionState, parseSessionState } from "../../../hook/session/session.ts";
import { replayEnvironment } from "./replay-environment.ts";
import { ReplayStore } from "./replay-store.ts";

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
    const running = new Map<EventEntry, { store: ReplayStore; done: Promise<Rerun> }>();
    for (const { entry, step, isLast } of turnsOf(events)) {
      let run = running.get(entry);
      if (run) await run.store.takeTurn(step);
      else {
        const store = new ReplayStore(entry, segment);
        const settings = settingsFor(JSON.stringify(entry.settings));
        run = { store, done: rerunEvent(entry, store, answers, settings, witnessed).finally(() => store.end()) };
        running.set(entry, run);
      }
      if (!isLast) continue;
      await run.store.finish(step);
      reruns.set(entry, await run.done);
      running.delete(entry);
    }
  }
  return reruns;
}

/** A write comes after the reads that saw as many writes as it did. */
const placeOf = ({ op, after }: Step): number => after + (op === "write" ? 0.5 : 0);
const byPlace = (left: Step, right: Step): number => placeOf(left) - placeOf(right);

/** Every step of a segment, in the order in which it met the state. An event's first turn is its arrival. */
function turnsOf(events: EventEntry[]): { entry: EventEntry; step: Step; isLast: boolean }[] {
  const turns = events.flatMap((entry) =>
    entry.steps.toSorted(byPlace).map((step, index) => ({ entry, step, isLast: index === entry.steps.length - 1 })),
  );
  return turns.sort((left, right) => byPlace(left.step, right.step));
}

async function rerunEvent(
  entry: EventEntry,
  store: ReplayStore,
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
