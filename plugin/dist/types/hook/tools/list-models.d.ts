import * as z from "zod";
import type { ModelCatalog } from "../jev/decision-model.js";
import type { ToolSettings } from "./inquiry.js";
import type { Tool } from "./tool.js";
declare const listModelsInput: z.ZodObject<{}, z.core.$strict>;
declare const listModelsOutput: z.ZodObject<{
    models: z.ZodArray<z.ZodObject<{
        name: z.ZodString;
        description: z.ZodOptional<z.ZodString>;
        release_date: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>>;
    configured: z.ZodString;
}, z.core.$strip>;
/** The API's aliases, and the model in use. A pinned version works, but the API does not list it. */
export declare function listModels(catalog: ModelCatalog, input?: z.input<typeof listModelsInput>, settings?: ToolSettings): Promise<z.infer<typeof listModelsOutput>>;
export declare const LIST_MODELS: Tool;
export {};
