import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { projectRoot, scratchDirectory } from "../support/paths.ts";
import { reportJson, writeFiles } from "../support/run-report.ts";

const run = async (cwd, [program, ...args], env = process.env) =>
  (await promisify(execFile)(program, args, { cwd, env })).stdout;

const SOURCES = {
  async "npm pack"(folder) {
    const name = await run(projectRoot, ["npm", "pack", "--silent", "--pack-destination", folder]);
    return join(folder, name.trim());
  },
  async "a git URL"(folder) {
    for (const path of ["package.json", "plugin", "docs", ".gitignore"]) {
      cpSync(join(projectRoot, path), join(folder, path), { recursive: true });
    }
    const git = (...args) => run(folder, ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args]);
    for (const args of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]]) await git(...args);
    return `git+${pathToFileURL(folder)}`;
  },
};

const [logsExample, toolsExample] = [
  ...readFileSync(join(projectRoot, "docs/library.md"), "utf8").matchAll(/```ts\n([^`]+)```/g),
].map(([, code]) => code);

const CONSUMER = {
  "package.json": JSON.stringify({ type: "module" }),
  "tsconfig.json": JSON.stringify({
    compilerOptions: { strict: true, module: "NodeNext", target: "ES2022", types: ["node"], skipLibCheck: false },
  }),
  "logs.ts": logsExample,
  "tools.ts": toolsExample,
  "wrong.ts": `import { gateAction, Refusal, type Report, toolModel } from "jev-report";
    // @ts-expect-error The report's keys are typed.
    type Missing = Report["nothing"];
    // @ts-expect-error So are the tools' inputs.
    await gateAction(toolModel({}), { action: 1 }).catch((error) => console.log(error instanceof Refusal));`,
};

test.each(Object.keys(SOURCES))("installed from %s, the commands and the typed library work", async (source) => {
  const project = scratchDirectory();
  writeFiles(CONSUMER, project);
  cpSync(join(projectRoot, "fixtures/demo"), join(project, "team"), { recursive: true });
  const spec = await SOURCES[source](scratchDirectory());
  await run(project, ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund", spec]);
  const env = { PATH: process.env.PATH, HOME: scratchDirectory() };
  const bin = (name) => join(project, "node_modules/.bin", name);

  const demo = JSON.parse(await run(project, [bin("jev-report"), "--demo", "--json"], env));
  expect(demo.tripwires).toEqual(reportJson(["--demo"]).tripwires);
  await run(project, [bin("jev"), "install"], env);
  const doctor = await run(project, [bin("jev"), "doctor"], env);
  expect(doctor).toMatch(/ok +a hard rule stops a call/);

  await run(project, [process.execPath, join(projectRoot, "node_modules/typescript/bin/tsc")]);
  expect(await run(project, [process.execPath, "logs.js"], env)).toBe(
    `${demo.tripwires.opened} ${demo.input.records}\n`,
  );
  expect(await run(project, [process.execPath, "wrong.js"], env)).toBe("true\n");
});

test("the bundles credit what they hold, and name no path of the machine that built them", () => {
  const dist = join(projectRoot, "plugin/dist");
  const notice = readFileSync(join(dist, "THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["@duckdb/node-api", "chart.js", "commander", "unbash"]) {
    expect(notice).toContain(`\n${name} ${manifest.devDependencies[name]} (`);
  }
  const roots = [`${projectRoot}/plugin`, `${projectRoot}/hook`, realpathSync(join(projectRoot, "node_modules"))];
  for (const file of readdirSync(dist, { recursive: true }).filter((name) => /\.(m?js|ts|txt)$/.test(name))) {
    const text = readFileSync(join(dist, file), "utf8");
    expect(
      roots.filter((root) => text.includes(root)),
      file,
    ).toEqual([]);
  }
});
