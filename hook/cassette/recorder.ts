import { join } from "node:path";
import type { HookEvent } from "../claude-code/hook-event.ts";
import { mergeReplies, type Reply } from "../claude-code/reply.ts";
import { dispatch } from "../dispatch.ts";
import type { Environment } from "../environment.ts";
import type { DecisionModel, ModelCatalog } from "../jev/decision-model.ts";
import type { Options } from "../options/load-options.ts";
import { fileNameOf } from "../session/session-path.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { appendEntry, markOf, prepareCassette } from "./cassette-file.ts";
import type { ToolEntry } from "./entry.ts";
import { placeholdersFor, placesOfTools } from "./places.ts";
import { provenanceOf } from "./provenance-of.ts";
import { recordEvent } from "./record-event.ts";
import { RecordingModel } from "./recording-model.ts";

/** A tool is not told its session. It is served by the process that has just answered that session's hooks. */
let latestSession: string | undefined;

function cassettePath({ recordTo }: Options, dataDirectory: string, session?: string): string {
  return recordTo ?? join(dataDirectory, "cassettes", `${fileNameOf(session)}.jsonl`);
}

/** Dispatches and records. A recording that fails changes no decision, and the user hears of it with each prompt. */
export async function dispatchRecorded(event: HookEvent, environment: Environment, options: Options): Promise<Reply> {
  latestSession = event.session_id;
  const path = cassettePath(options, environment.machine.dataDirectory, event.session_id);
  const withWarning = (reply: Reply, error: unknown): Reply => {
    const speaks = /^(SessionStart|UserPromptSubmit)$/.test(event.hook_event_name) && !options.settings.observe;
    const message = `[jev] This session is not being recorded to ${path}: ${(error as Error).message}.`;
    return speaks ? mergeReplies([reply, { message }]) : reply;
  };

  try {
    prepareCassette(path);
  } catch (error) {
    return withWarning(await dispatch(event, environment), error);
  }
  const provenance = environment.model ? provenanceOf(options) : "scripted";
  const { reply, makeEntry } = await recordEvent(event, environment, provenance, () => markOf(path));
  try {
    appendEntry(path, makeEntry(), options.apiKey);
    return reply;
  } catch (error) {
    return withWarning(reply, error);
  }
}

/** What one call of a `jev_*` tool asks and is told. */
export class ToolRecording {
  readonly #entry: ToolEntry;

  constructor(
    tool: string,
    private readonly options: Options,
  ) {
    this.#entry = { at: new Date().toISOString(), tool, exchanges: [] };
  }

  through(model: DecisionModel & ModelCatalog): DecisionModel & ModelCatalog {
    const recording = new RecordingModel(model, provenanceOf(this.options), this.#entry.exchanges);
    return {
      ask: (request, signal) => recording.ask(request, signal),
      listModels: async (signal) => (this.#entry.models = await model.listModels(signal)),
    };
  }

  save(dataDirectory: string): void {
    if (this.#entry.exchanges.length === 0 && !this.#entry.models) return;
    const path = cassettePath(this.options, dataDirectory, latestSession);
    // The answer is paid for, and the hooks tell the user when the file cannot be written.
    unlessItFails(() => {
      prepareCassette(path);
      appendEntry(path, placeholdersFor(placesOfTools())(this.#entry), this.options.apiKey);
    });
  }
}
