import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot, scratchDirectory } from "../../support/paths.ts";
import { record } from "../../support/records.ts";
import { asLines, writeFiles } from "../../support/run-report.ts";

/** A copy of the bundles with no libraries beside it, and a scripted `npm` that notes its arguments. */
function barePlugin(npmScript) {
  const root = scratchDirectory();
  cpSync(join(projectRoot, "plugin/dist"), join(root, "plugin/dist"), { recursive: true });
  const [npm] = writeFiles({ "bin/npm": `#!/bin/sh\necho "$@" >> ../calls\necho npm speaks\n${npmScript}\n` }, root);
  chmodSync(npm, 0o755);
  const env = { PATH: `${root}/bin:/usr/bin:/bin`, HOME: root };
  return {
    calls: join(root, "calls"),
    run: (args, input) =>
      spawnSync(process.execPath, [join(root, "plugin/dist/report.mjs"), ...args], { env, input, encoding: "utf8" }),
  };
}

test("missing libraries are installed once, and the command goes on with its input and output intact", () => {
  const { run, calls } = barePlugin(`ln -s '${projectRoot}/node_modules' node_modules`);
  const first = run(["-", "--json"], asLines([record(1, "skip")]));
  expect(first.stderr).toContain("libraries are missing");
  expect(JSON.parse(first.stdout).input.records).toBe(1);
  expect(run(["--demo"])).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(calls, "utf8")).toMatch(/^ci --ignore-scripts.*\n$/);
});

test.each(["exit 1", "exit 0"])("an install that brings nothing (%s) ends in the command to run", (npmScript) => {
  const { status, stdout, stderr } = barePlugin(npmScript).run(["--demo"]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/DuckDB cannot be loaded.*Run "npm ci/);
});

test("cassettes replay with no library at all", () => {
  const { run, calls } = barePlugin("exit 1");
  expect(run(["replay", join(projectRoot, "cassettes"), "--check"]).status).toBe(0);
  expect(existsSync(calls)).toBe(false);
});
