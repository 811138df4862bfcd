import type { Readable, Writable } from "node:stream";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { EVENT_BYTES } from "../claude-code/limits.ts";
import { maskSecrets } from "../redact/mask.ts";
import { RELEASE } from "../release.ts";
import { EVALUATE } from "../tools/evaluate.ts";
import { GATE_ACTION } from "../tools/gate-action.ts";
import { LIST_MODELS } from "../tools/list-models.ts";
import { NEXT_STEP } from "../tools/next-step.ts";
import { PICK } from "../tools/pick.ts";
import { RANK } from "../tools/rank.ts";
import type { Tool } from "../tools/tool.ts";
import { ToolHost } from "../tools/tool-host.ts";
import { VERIFY } from "../tools/verify.ts";

const TOOLS: readonly Tool[] = [RANK, PICK, VERIFY, GATE_ACTION, NEXT_STEP, EVALUATE, LIST_MODELS];

/** Speaks MCP on these streams: the handshake, and the tools that the model may call. */
export async function serveTools(
  input: Readable,
  output: Writable,
  env: NodeJS.ProcessEnv,
  session: () => string | undefined,
): Promise<void> {
  const server = new McpServer({ name: "jev", version: RELEASE }, { capabilities: { tools: {} } });
  registerTools(server, new ToolHost(env, session));
  // Lines arrive whole and already bounded, but several at a time when they queued during start-up.
  await server.connect(new StdioServerTransport(input, output, { maxBufferSize: 16 * EVENT_BYTES }));
}

/** Offers the `jev_*` tools on an MCP server. */
function registerTools(server: McpServer, host: ToolHost): void {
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
