import type { DecisionModel, ModelCatalog } from "../jev/decision-model.ts";
import type { Options } from "../options/load-options.ts";
import type { ToolEntry } from "./entry.ts";
import { provenanceOf } from "./provenance-of.ts";
import { recordToolCall } from "./recorder.ts";
import { RecordingModel } from "./recording-model.ts";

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
    if (this.#entry.exchanges.length > 0 || this.#entry.models)
      recordToolCall(this.#entry, this.options, dataDirectory);
  }
}
