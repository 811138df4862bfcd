import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { loopbackOnly } from "./loopback-only.ts";
import { projectRoot, readJsonLines, scratchDirectory } from "./paths.ts";
import { writeFiles } from "./project-files.ts";
import { scriptedModel } from "./scripted-model.ts";
import { standInJev } from "./stand-in-jev.ts";

export { bash, call, subagent } from "./scripted-model.ts";

const platformPackage = `@anthropic-ai/claude-code-${process.platform}-${process.arch}/package.json`;
const BINARY = join(dirname(createRequire(import.meta.url).resolve(platformPackage)), "claude");
const TOOLS = ["Bash", "Read", "Write", "Edit", "Grep", "Glob", "NotebookEdit", "Agent", "mcp__plugin_jev_jev"];

/**
 * The real Claude Code with the plugin, offline: an empty environment, a temporary home and project, a made-up key, a
 * scripted model, a stand-in Jev, and no network besides those two. It all lasts until the running test ends.
 *
 *     const claude = await claudeCode({ jev: { answers: { destructive: 0.95 } }, options: { gate: "strict" } });
 *     const run = await claude.run("Tidy up", [bash("touch a"), [bash("touch b"), bash("touch c")], "All tidy."]);
 *
 * A turn is a final text, a call (`call`, `bash`, `subagent`), an array of calls made in parallel, or a function from
 * the text that the model was just sent to one of these.
 *
 * - `jev`: options for `standInJev`. `options`: plugin options. `env`: more variables, such as TYPESAFE_API_KEY.
 * - `files`: the project's files, by relative path. `mcpServers`: other servers, whose tools are allowed.
 * - `plugin`: the plugin's directory, or false to load none. `args`: more arguments for each session.
 * - `allowedTools`: those that run without a prompt. `ports`: other loopback ports to leave reachable.
 */
export async function claudeCode({
  jev: jevOptions = {},
  options = {},
  env: moreEnv = {},
  files = {},
  mcpServers = {},
  plugin = join(projectRoot, "plugin"),
  permissionMode = "default",
  allowedTools = TOOLS,
  args = [],
  ports = [],
} = {}) {
  const root = scratchDirectory();
  const [home, project, temp, bin] = ["home", "home/project", "temp", "bin"].map((name) => join(root, name));
  const config = join(home, ".claude");
  for (const directory of [project, config, temp, bin]) mkdirSync(directory, { recursive: true });
  symlinkSync(BINARY, join(bin, "claude"));
  writeFiles(project, files);

  const [jev, model] = await Promise.all([standInJev(jevOptions), scriptedModel()]);
  const isolation = await loopbackOnly([jev.port, model.port, ...ports]);
  const env = {
    PATH: `${bin}:${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: home,
    CLAUDE_CONFIG_DIR: config,
    TMPDIR: temp,
    ANTHROPIC_API_KEY: "made-up",
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    TYPESAFE_BASE_URL: jev.url,
    ...moreEnv,
  };
  const sessionArgs = [
    ...(plugin ? ["--plugin-dir", plugin] : []),
    ...["--settings", JSON.stringify({ pluginConfigs: { "jev@inline": { options } } })],
    ...["--mcp-config", JSON.stringify({ mcpServers })],
    ...["--allowedTools", [...allowedTools, ...Object.keys(mcpServers).map((name) => `mcp__${name}`)].join(",")],
    ...["--permission-mode", permissionMode, ...args],
  ];

  function start(...command) {
    const [file, ...rest] = [...isolation, ...command];
    const child = spawn(file, rest, { cwd: project, env, detached: true });
    child.stdin.on("error", () => {});
    onTestFinished(() => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    });
    return child;
  }

  /** Any program, isolated like a session. `claude` is on its PATH. */
  async function exec(...command) {
    const child = start(...command);
    child.stdin.end();
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }

  /** Every record in this home's live log. */
  function records() {
    const log = join(env.JEV_DATA_DIR ?? join(config, "jev"), "decisions.jsonl");
    return existsSync(log) ? readJsonLines(log) : [];
  }

  /** One session of several prompts, each given as `[prompt, turns]`. */
  async function converse(...exchanges) {
    Object.assign(model, { requests: [], inputs: [], calls: [] });
    const askedBefore = jev.requests.length;
    const loggedBefore = new Set(records().map(({ id }) => id));
    const streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--include-hook-events"];
    const child = start("claude", "-p", "--verbose", ...streams, ...sessionArgs);
    const sendNext = () => {
      if (exchanges.length === 0) return child.stdin.end();
      const [content, turns = []] = exchanges.shift();
      model.turns = [...turns];
      child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
    };
    const events = [];
    createInterface({ input: child.stdout }).on("line", (line) => {
      events.push(JSON.parse(line));
      if (events.at(-1).type === "result") sendNext();
    });
    sendNext();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
    if (model.failure) throw model.failure;
    const result = events.findLast(({ type }) => type === "result");
    if (!result) throw new Error(`Claude Code ended with status ${status} and no result: ${stderr}`);
    return {
      status,
      stderr,
      events,
      sessionId: result.session_id,
      finalText: result.result,
      init: events.find(({ subtype }) => subtype === "init"),
      /** `{ hook_event, outcome, output }` for each hook that ran. */
      hooks: events.filter(({ subtype }) => subtype === "hook_response"),
      /** `{ id, name, input, result, isError }` for each scripted call, in the order made. */
      calls: model.calls,
      /** For each request to the model, the text that was new in it: prompts, results and hooks' context. */
      inputs: model.inputs,
      /** All of `inputs`, as one text. */
      modelSaw: model.inputs.join("\n"),
      modelRequests: model.requests,
      jevRequests: jev.requests.slice(askedBefore),
      records: records().filter(({ id }) => !loggedBefore.has(id)),
    };
  }

  return {
    run: (prompt, turns = []) => converse([prompt, turns]),
    converse,
    /** A command such as `cli("plugin", "validate", path)`. */
    cli: (...words) => exec("claude", ...words),
    exec,
    records,
    /** The command line of an interactive session, to run in a terminal with `env`. Script it in `model.turns`. */
    interactiveCommand: [...isolation, "claude", ...sessionArgs],
    ...{ home, config, project, env, jev, model },
  };
}
