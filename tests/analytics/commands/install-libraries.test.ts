import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, utimesSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { globSync } from "tinyglobby";
import { expect, onTestFinished, test } from "vitest";
import { projectRoot, scratchDirectory } from "../../support/paths.ts";
import { record } from "../../support/records.ts";
import { asLines, writeFiles } from "../../support/run-report.ts";

const MODULES = join(projectRoot, "node_modules");
/** DuckDB is copied, since tests damage it. */
const INSTALLS = `mkdir -p node_modules/@duckdb && cp -R '${MODULES}'/@duckdb/node-bindings* node_modules/@duckdb
for name in apache-arrow detect-libc; do ln -s '${MODULES}'/$name node_modules/$name; done`;

/** A copy of the plugin with no libraries, and a scripted `npm` that notes its arguments, or else the real one. */
function barePlugin(npmScript, moreEnv) {
  const root = scratchDirectory();
  const plugin = join(root, "plugin");
  for (const part of ["dist", "package.json", "package-lock.json"])
    cpSync(join(projectRoot, "plugin", part), join(plugin, part), { recursive: true });
  if (npmScript) {
    const [npm] = writeFiles({ "bin/npm": `#!/bin/sh\necho "$@" >> ~/calls\necho npm speaks\n${npmScript}\n` }, root);
    chmodSync(npm, 0o755);
  }
  const env = { PATH: `${root}/bin:${dirname(process.execPath)}:/usr/bin:/bin`, HOME: root, ...moreEnv };
  async function run(args, input) {
    const child = spawn(process.execPath, [join(plugin, "dist/report.mjs"), ...args], { env });
    child.stdin.end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { stdout, stderr, status };
  }
  const installs = () => readdirSync(plugin).filter((name) => name.startsWith("node_modules"));
  return { plugin, calls: join(root, "calls"), run, installs };
}

const QUERY = ["sql", "SELECT 42 AS n", "--demo", "--csv"];
const ANSWERED = { status: 0, stdout: expect.stringContaining("42") };

test("missing libraries are installed once, and the command goes on with its input and output intact", async () => {
  const { run, calls } = barePlugin(INSTALLS);
  const first = await run(["-", "--json"], asLines([record(1, "skip")]));
  expect(first.stderr).toContain("libraries are missing");
  expect(JSON.parse(first.stdout).input.records).toBe(1);
  expect(await run(["--demo"])).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(calls, "utf8")).toMatch(/^ci --ignore-scripts.*\n$/);
});

test.each(["exit 1", "exit 0"])("an install that brings nothing (%s) ends in the command to run", async (npmScript) => {
  const { status, stdout, stderr } = await barePlugin(npmScript).run(["--demo"]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/DuckDB cannot be loaded.*Run "npm ci/);
});

test("cassettes replay with no library at all", async () => {
  const { run, calls } = barePlugin("exit 1");
  expect((await run(["replay", join(projectRoot, "cassettes"), "--check"])).status).toBe(0);
  expect(existsSync(calls)).toBe(false);
});

test("an install that is killed midway leaves the next run unharmed, and is cleared away in time", async () => {
  const dies =
    "[ -e ~/died ] || { touch ~/died; truncate -s 1000000 node_modules/@duckdb/*/libduckdb.*; kill -9 $PPID; }";
  const { plugin, run, installs } = barePlugin(`${INSTALLS}\n${dies}`);
  expect((await run(QUERY)).status).toBeNull();
  expect(installs()).toEqual([expect.stringContaining("draft")]);
  utimesSync(join(plugin, installs()[0]), 0, 0);
  expect(await run(QUERY)).toMatchObject(ANSWERED);
  expect(installs()).toEqual(["node_modules"]);
});

test("two first runs at once both answer, and leave one install", async () => {
  const { run, installs } = barePlugin(`until [ $(wc -l < ~/calls) = 2 ]; do sleep 0.05; done\n${INSTALLS}`);
  expect(await Promise.all([run(QUERY), run(QUERY)])).toMatchObject([ANSWERED, ANSWERED]);
  expect(installs()).toEqual(["node_modules"]);
});

test("an install that is empty, or whose binary is cut short, is replaced", async () => {
  const { plugin, run, calls } = barePlugin(INSTALLS);
  mkdirSync(join(plugin, "node_modules/@duckdb/node-bindings"), { recursive: true });
  expect(await run(QUERY)).toMatchObject(ANSWERED);
  for (const binary of globSync("node_modules/@duckdb/*/libduckdb.*", { cwd: plugin, absolute: true }))
    truncateSync(binary, 1_000_000);
  expect(await run(QUERY)).toMatchObject(ANSWERED);
  expect(readFileSync(calls, "utf8").match(/^ci /gm)).toHaveLength(2);
});

// The test's own limit is the promise. Left to its defaults, npm tries for over a minute.
test.each([
  ["drops every connection", (socket) => socket.destroy()],
  ["never answers", (socket) => socket.on("error", () => {}).resume()],
])("the real npm is given up on when the registry %s", { timeout: 20_000 }, async (_, treat) => {
  const registry = createServer(treat).listen(0, "127.0.0.1");
  onTestFinished(() => void registry.close());
  await once(registry, "listening");
  const asked = once(registry, "connection");
  const { run, installs } = barePlugin(undefined, {
    npm_config_registry: `http://127.0.0.1:${registry.address().port}`,
  });
  expect(await run(QUERY)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/Run "npm ci/) });
  await asked;
  expect(installs()).toEqual([]);
});
