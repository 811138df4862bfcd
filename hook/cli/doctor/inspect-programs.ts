import { spawnSync } from "node:child_process";
import manifest from "../../../package.json" with { type: "json" };
import { type Finding, fail, note, ok } from "./finding.ts";

const OLDEST_NODE = manifest.engines.node.replace(">=", "");
/** Before it a turn's end does not name its background tasks, and before 2.1.139 no hook of ours can start. */
const OLDEST_CLAUDE_CODE = "2.1.145";
const TIMEOUT_MS = 10_000;

/** Claude Code starts the hooks with the `node` on its PATH, which need not be the one that runs this. */
export function inspectPrograms(env: NodeJS.ProcessEnv, isRegistered: boolean): Finding[] {
  const [node, claude] = [versionOf("node", env), versionOf("claude", env)];
  const noNode = `no node is on PATH, so no hook can start. Install Node ${OLDEST_NODE} or newer.`;
  // An editor's extension or the desktop app brings a copy of its own.
  const noClaude = `no claude is on PATH, so its version is unknown. The hooks need ${OLDEST_CLAUDE_CODE} or newer.`;
  return [
    node ? compare("Node", node, OLDEST_NODE) : (isRegistered ? fail : note)(noNode),
    claude ? compare("Claude Code", claude, OLDEST_CLAUDE_CODE) : note(noClaude),
  ];
}

function versionOf(program: string, env: NodeJS.ProcessEnv): string | undefined {
  // On Windows, npm installs `claude` as a script that only a shell starts.
  const shell = process.platform === "win32";
  const { stdout } = spawnSync(program, ["--version"], { env, shell, encoding: "utf8", timeout: TIMEOUT_MS });
  return /\d+\.\d+\.\d+/.exec(stdout ?? "")?.[0];
}

function compare(name: string, version: string, oldest: string): Finding {
  return version.localeCompare(oldest, "en", { numeric: true }) >= 0
    ? ok(`${name} ${version} is on PATH`)
    : fail(`${name} ${version} is on PATH, and the hooks need ${oldest} or newer. Update it.`);
}
