import * as z from "zod";
import type { ModelCatalog } from "../jev/decision-model.ts";
import { DEFAULT_SETTINGS } from "../options/settings.ts";
import type { ToolSettings } from "./inquiry.ts";
import { parseInput } from "./refusal.ts";
import type { Tool } from "./tool.ts";

const listModelsInput = z.strictObject({});

const listModelsOutput = z.object({
  models: z.array(
    z.object({ name: z.string(), description: z.string().optional(), release_date: z.string().optional() }),
  ),
  configured: z.string(),
});

/** The API's aliases, and the model in use. A pinned version works, but the API does not list it. */
export async function listModels(
  catalog: ModelCatalog,
  input: z.input<typeof listModelsInput> = {},
  settings: ToolSettings = {},
): Promise<z.infer<typeof listModelsOutput>> {
  parseInput(listModelsInput, input);
  return { models: await catalog.listModels(settings.signal), configured: settings.model ?? DEFAULT_SETTINGS.model };
}

export const LIST_MODELS: Tool = {
  name: "jev_list_models",
  description: "List Jev's model aliases, and name the model that this plugin asks. It costs no tokens.",
  input: listModelsInput,
  output: listModelsOutput,
  run: listModels,
};
