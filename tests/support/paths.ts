import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { bundleFile } from "../../hook/cli/shipped.ts";

export const projectRoot = resolve(import.meta.dirname, "../..");

export const bundle = (name) => join(projectRoot, "plugin/dist", bundleFile(name));

/** Suites over outside data run only where `JEV_TEST_DATA` names it: `describe.skipIf(!hasOutsideData)`. */
export const hasOutsideData = Boolean(process.env.JEV_TEST_DATA);

export const outsideData = (path) => resolve(process.env.JEV_TEST_DATA ?? "", path);

export const readJsonLines = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** An empty directory that lasts until the running test ends. */
export function scratchDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "jev-test-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
