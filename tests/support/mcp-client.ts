import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { bundle, readJsonLines, scratchDirectory } from "./paths.ts";
import { writeFiles } from "./project-files.ts";
import { standInJev } from "./stand-in-jev.ts";

async function connectToServer(env) {
  const client = new Client({ name: "jev-tests", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bundle("mcp")], env, cwd: env.HOME }),
  );
  return client;
}

/** The shipped server behind a real MCP client, with a project and a stand-in Jev, until the running test ends. */
export async function toolServer({ jev: jevOptions = {}, files = {}, env = {} } = {}) {
  const home = scratchDirectory();
  const project = writeFiles(join(home, "project"), { ".keep": "", ...files });
  const jev = await standInJev(jevOptions);
  const client = await connectToServer({
    HOME: home,
    JEV_DATA_DIR: home,
    CLAUDE_PROJECT_DIR: project,
    JEV_BASE_URL: jev.url,
    ...env,
  });
  onTestFinished(() => client.close());
  const log = join(home, "decisions.jsonl");
  return {
    client,
    jev,
    home,
    project,
    /** The tool's structured output, or `{ error }` with its message. */
    async call(name, input) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      return isError ? { error: content[0].text } : structuredContent;
    },
    records: () => (existsSync(log) ? readJsonLines(log) : []),
  };
}
