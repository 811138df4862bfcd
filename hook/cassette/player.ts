import { statSync } from "node:fs";
import { type DecisionModel, JevError, type ModelCatalog } from "../jev/decision-model.ts";
import { Answers, findRestored, play } from "./answers.ts";
import { type CassetteEntry, exchangesIn, isEvent } from "./entry.ts";
import { explainMiss } from "./explain-miss.ts";
import { type Places, placeholdersFor, placesOfTools, withPlaceholders } from "./places.ts";
import { readCassette } from "./read-cassette.ts";

interface Loaded {
  version: string;
  entries: CassetteEntry[];
  answers: Answers;
}

let loaded: Loaded | undefined;

/** Stands in for Jev under `JEV_REPLAY`. `call` is the tool call that it is asked about, and where that happens. */
export function player(path: string, call: { id?: string; places?: Places } = {}): DecisionModel & ModelCatalog {
  return {
    async ask(asked) {
      const request = placeholdersFor(call.places ?? placesOfTools())(asked);
      const { entries, answers } = load(path);
      const own = entries.filter((entry) => call.id && isEvent(entry) && entry.event.tool_use_id === call.id);
      const all = exchangesIn(entries);
      const exchange = new Answers(own).find(request) ?? answers.find(request) ?? findRestored(request, all);
      if (exchange) return play(exchange);
      const recorded = [...exchangesIn(own), ...all];
      throw miss(`${path} has no answer to this request. ${explainMiss(request, recorded).join(" ")}`);
    },
    async listModels() {
      const models = load(path).entries.flatMap((entry) => (!isEvent(entry) && entry.models ? [entry.models] : []));
      if (!models[0]) throw miss(`${path} holds no list of models.`);
      return models[0];
    },
  };
}

/** A resident host reads the file again only when it has changed. */
function load(path: string): Loaded {
  try {
    const { size, mtimeMs } = statSync(path);
    const version = `${path} ${size} ${mtimeMs}`;
    if (loaded?.version !== version) {
      const entries = withPlaceholders(readCassette(path).entries);
      loaded = { version, entries, answers: new Answers(entries) };
    }
    return loaded;
  } catch (error) {
    throw miss(`The cassette cannot be read: ${(error as Error).message}`);
  }
}

function miss(cause: string): JevError {
  return new JevError("cassette-miss", `${cause} Record it again, or unset JEV_REPLAY.`);
}
