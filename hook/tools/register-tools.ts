import type { McpServer } from "@modelcontextprotocol/server";
import { maskSecrets } from "../redact/mask.ts";
import { EVALUATE } from "./evaluate.ts";
import { GATE_ACTION } from "./gate-action.ts";
import { LIST_MODELS } from "./list-models.ts";
import { NEXT_STEP } from "./next-step.ts";
import { PICK } from "./pick.ts";
import { RANK } from "./rank.ts";
import type { Tool } from "./tool.ts";
import type { ToolHost } from "./tool-host.ts";
import { VERIFY } from "./verify.ts";

const TOOLS: readonly Tool[] = [RANK, PICK, VERIFY, GATE_ACTION, NEXT_STEP, EVALUATE, LIST_MODELS];

/** Offers the `jev_*` tools on an MCP server. */
export function registerTools(server: McpServer, host: ToolHost): void {
  for (const tool of TOOLS) {
    const config = {
      description: tool.description,
      // The SDK only publishes this schema. The tool checks its input itself, so that a refusal is logged as well.
      inputSchema: { "~standard": { ...tool.input["~standard"], validate: (value: unknown) => ({ value }) } },
      outputSchema: tool.output,
      annotations: { readOnlyHint: true, openWorldHint: true },
    };
    server.registerTool(tool.name, config, async (input, { mcpReq }) => {
      const toolUseId = mcpReq._meta?.["claudecode/toolUseId"];
      try {
        const output = await host.call(
          tool,
          input,
          mcpReq.signal,
          typeof toolUseId === "string" ? toolUseId : undefined,
        );
        return { content: [{ type: "text", text: JSON.stringify(output) }], structuredContent: output };
      } catch (error) {
        return { content: [{ type: "text", text: maskSecrets((error as Error).message) }], isError: true };
      }
    });
  }
}
