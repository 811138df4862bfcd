import type * as z from "zod";
import type { DecisionModel, ModelCatalog } from "../jev/decision-model.js";
import { Inquiry, type ToolSettings } from "./inquiry.js";
export interface Tool<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodObject, Model = DecisionModel & ModelCatalog> {
    name: string;
    description: string;
    input: Input;
    output: Output;
    /** Checks its own input, so it may be handed anything. */
    run(model: Model, input: z.input<Input>, settings?: ToolSettings): Promise<z.output<Output>>;
}
/** A tool that asks Jev. `answer` gets the checked input, and what its requests took is added to its result. */
export declare function askingTool<Input extends z.ZodObject, Output extends z.ZodObject>(tool: Omit<Tool<Input, Output>, "run"> & {
    answer(given: z.output<Input>, inquiry: Inquiry): Promise<Omit<z.output<Output>, keyof Inquiry["spend"]>>;
}): Tool<Input, Output, DecisionModel>;
