import type * as z from "zod";
import type { DecisionModel, ModelCatalog } from "../jev/decision-model.ts";
import { Inquiry, type Overrides, type ToolSettings } from "./inquiry.ts";
import { parseInput } from "./refusal.ts";

export interface Tool<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodObject,
  Model = DecisionModel & ModelCatalog,
> {
  name: string;
  description: string;
  input: Input;
  output: Output;
  /** Checks its own input, so it may be handed anything. */
  run(model: Model, input: z.input<Input>, settings?: ToolSettings): Promise<z.output<Output>>;
}

/** A tool that asks Jev. `answer` gets the checked input, and what its requests took is added to its result. */
export function askingTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Omit<Tool<Input, Output>, "run"> & {
    answer(given: z.output<Input>, inquiry: Inquiry): Promise<Omit<z.output<Output>, keyof Inquiry["spend"]>>;
  },
): Tool<Input, Output, DecisionModel> {
  return {
    ...tool,
    async run(model, input, settings = {}) {
      const given = parseInput(tool.input, input);
      const inquiry = new Inquiry(model, settings, given as Overrides);
      return { ...(await tool.answer(given, inquiry)), ...inquiry.spend } as z.output<Output>;
    },
  };
}
