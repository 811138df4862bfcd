import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { bundle, scratchDirectory } from "./paths.ts";

/** Runs the shipped `jev-report` in UTC, with a home of its own unless `env` names one. */
export function runReport(args, { env, ...options } = {}) {
  return spawnSync(process.execPath, [bundle("report"), ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { PATH: process.env.PATH, TZ: "UTC", HOME: env?.HOME ?? scratchDirectory(), ...env },
    ...options,
  });
}

/** What a successful `--json` run prints. */
export function reportJson(args, options) {
  const { status, stdout, stderr } = runReport([...args, "--json"], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export const asLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Writes `{ name: records or raw content }` into a scratch directory, and gives the paths in that order. */
export function writeFiles(files, directory = scratchDirectory()) {
  return Object.entries(files).map(([name, content]) => {
    const path = join(directory, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Array.isArray(content) ? asLines(content) : content);
    return path;
  });
}
