import { spawn } from "node:child_process";
import { constants } from "node:os";
import { errorCode } from "../../files.ts";
import { warn } from "../terminal.ts";

const GRACE_MS = 5000;
const CANNOT_START = 127;

/** Runs a program in this terminal, with no shell, and gives its status as a shell would. */
export function runChild(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGHUP"] as const) {
      process.on(signal, () => {
        child.kill(signal);
        setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
      });
    }
    // A terminal sends these to the child itself, and a second copy would count as a second Ctrl-C.
    for (const signal of ["SIGINT", "SIGQUIT"] as const)
      process.on(signal, () => process.stdin.isTTY || child.kill(signal));

    const child = spawn(program, args, { stdio: "inherit", env });
    child.on("exit", (status, signal) => resolve(status ?? 128 + (signal ? constants.signals[signal] : 0)));
    child.on("error", (error) => {
      warn(errorCode(error) === "ENOENT" ? `${program} is not on PATH. Install it and try again.` : error.message);
      resolve(CANNOT_START);
    });
  });
}
