import type { Readable, Writable } from "node:stream";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { EVENT_BYTES } from "../claude-code/limits.ts";
import { RELEASE } from "../release.ts";
import { registerTools } from "../tools/register-tools.ts";
import { ToolHost } from "../tools/tool-host.ts";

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
