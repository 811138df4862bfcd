import { prefilter } from "../../../hook/rules/prefilter.ts";

export const linux = {
  cwd: "/home/dev/work/app",
  home: "/home/dev",
  projectRoot: "/home/dev/work/app",
  dataDirectory: "/home/dev/.claude/plugins/data/jev-jev-report",
  configDirectory: "/home/dev/.claude",
  policyFile: "/home/dev/work/app/jev-policy.json",
  platform: "linux",
  resolveLinks: (path) => path,
};

export const windows = {
  cwd: "C:\\src\\team\\app",
  home: "C:\\Users\\Two Words",
  projectRoot: "C:\\src\\team\\app",
  dataDirectory: "C:\\Users\\Two Words\\.claude\\plugins\\data\\jev",
  configDirectory: "C:\\Users\\Two Words\\.claude",
  platform: "win32",
  resolveLinks: (path) => path,
};

/** The hard rule's id for a trip, else `skip` or `judge`. The command is only read, never run. */
export function outcome(command, machine = linux, tool = "Bash") {
  const { verdict, rule } = prefilter(tool, { command }, machine, false);
  return rule ?? verdict;
}
