import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "./paths.ts";

/** The configuration of another maker's MCP server, whose one tool, `get_text`, gives this text. */
export const textServer = (text) => serverOf({ "tools/call": { content: [{ type: "text", text }] } });

/** One that gives a resource with this `text` or `blob`, when it is read and from its tool. */
export function resourceServer(content) {
  const resource = { uri: "text://page", mimeType: "text/plain", ...content };
  return serverOf({
    "resources/list": { resources: [{ uri: resource.uri, name: "page" }] },
    "resources/read": { contents: [resource] },
    "tools/call": { content: [{ type: "resource", resource }] },
  });
}

function serverOf(answers) {
  const results = {
    initialize: {
      protocolVersion: "2025-06-18",
      capabilities: { tools: {}, resources: answers["resources/list"] && {} },
      serverInfo: { name: "text", version: "1" },
    },
    "tools/list": { tools: [{ name: "get_text", description: "Gives a text.", inputSchema: { type: "object" } }] },
    ...answers,
  };
  const script = join(scratchDirectory(), "server.cjs");
  writeFileSync(
    script,
    `const results = ${JSON.stringify(results)};
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method } = JSON.parse(line);
      const answer = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown" } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
    });`,
  );
  return { command: process.execPath, args: [script] };
}
