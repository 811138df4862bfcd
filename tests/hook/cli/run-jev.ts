import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { bundle, scratchDirectory } from "../../support/paths.ts";

/** A new user with an empty home, whose name has a space in it, and the shipped `jev` command. */
export function newUser(baseEnv = {}) {
  const home = join(scratchDirectory(), "Two Words");
  const project = join(home, "work/app");
  mkdirSync(project, { recursive: true });

  function start(args, { env = {}, input = "", program = bundle("jev") } = {}) {
    const child = spawn(process.execPath, [program, ...args], {
      cwd: project,
      env: { HOME: home, ...baseEnv, ...env },
    });
    child.stdin.on("error", () => {});
    child.stdin.end(input);
    const output = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { child, ended: output.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
  }

  return {
    home,
    project,
    data: join(home, ".claude/jev"),
    start,
    jev: (...given) => start(...given).ended,
  };
}
