import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { shellWord } from "../../analytics/report/shell-word.ts";
import { bundle, scratchDirectory } from "./paths.ts";

export const hasTmux = spawnSync("tmux", ["-V"]).status === 0;

/** The shipped `jev-report`, in an 80-column terminal on a tmux server of its own. */
export function inTerminal(args, home = scratchDirectory(), { rows = 30, ...more } = {}) {
  const socket = join(scratchDirectory(), "tmux");
  const env = { PATH: process.env.PATH, HOME: home, TZ: "UTC", LANG: "C.UTF-8", TMPDIR: scratchDirectory(), ...more };
  const tmux = (...words) => spawnSync("tmux", ["-S", socket, ...words], { encoding: "utf8", env }).stdout;
  const command = [process.execPath, bundle("report"), ...args].map(shellWord).join(" ");
  const script = `sh -c 'echo $$ > "$TMPDIR/pid"; exec "$@"' sh ${command}; echo "ended with $?"; sleep 120`;
  tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", `${rows}`, "sh", "-c", script);
  onTestFinished(() => void tmux("kill-server"));
  const screen = () => tmux("capture-pane", "-p");
  return {
    press: (...keys) => tmux("send-keys", ...keys),
    crash: () => process.kill(Number(readFileSync(join(env.TMPDIR, "pid"), "utf8")), "SIGKILL"),
    async shows(text) {
      await expect.poll(screen, { timeout: 30_000 }).toContain(text);
      return screen();
    },
  };
}
