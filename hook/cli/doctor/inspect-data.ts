import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { LOG_FILE } from "../../log/data-directory.ts";
import { isPolicyProblem, readPolicy } from "../../options/last-good-policy.ts";
import { loadOptions } from "../../options/load-options.ts";
import { describeOptions, readOptionsInForce } from "../../options/options-in-force.ts";
import { sessionsDirectory } from "../../session/session-path.ts";
import { type Finding, fail, note, ok } from "./finding.ts";
import { inspectAlarms } from "./inspect-alarms.ts";
import { readRecords } from "./read-records.ts";

/** One failed request is weather. This many in a row is an outage. */
const FAILURES_IN_A_ROW = 3;

/** What a data directory says of the hooks that use it. */
export function inspectData(directory: string, env: NodeJS.ProcessEnv): Finding[] {
  const fault =
    [directory, sessionsDirectory(directory)].map((path) => writeFault(path, true)).find(Boolean) ??
    writeFault(join(directory, LOG_FILE), false);
  if (fault) return [fail(`nothing can be logged: ${fault}. Correct that, or set JEV_DATA_DIR.`)];
  return [...log(directory), ...inspectAlarms(directory), ...options(directory, env)];
}

function writeFault(path: string, isFolder: boolean): string | undefined {
  if (!existsSync(path) && dirname(path) !== path) return writeFault(dirname(path), true);
  try {
    accessSync(path, constants.W_OK);
    const { blocks, bavail, bfree } = statfsSync(path);
    if (blocks > 0 && (process.getuid?.() === 0 ? bfree : bavail) === 0) return `the disk of ${path} is full`;
    return statSync(path).isDirectory() === isFolder
      ? undefined
      : `${path} is not a ${isFolder ? "directory" : "file"}`;
  } catch {
    return `${path} is not writable`;
  }
}

function log(directory: string): Finding[] {
  const records = readRecords(directory);
  if (records.length === 0) return [note(`nothing is logged in ${directory} yet`)];
  const findings = [ok(`the log in ${directory} was last written at ${records.at(-1)?.ts}`)];
  const requests = records.filter(({ model, decision }) => model || decision === "error").slice(-FAILURES_IN_A_ROW);
  if (requests.length === FAILURES_IN_A_ROW && requests.every(({ decision }) => decision === "error")) {
    const { error_kind, error } = requests.at(-1) ?? {};
    findings.push(
      fail(`the last ${FAILURES_IN_A_ROW} checks failed (${error_kind}), and their calls went ahead. ${error ?? ""}`),
    );
  }
  return findings;
}

/** A terminal cannot see the plugin's options, so what the hooks last ran with comes first. */
function options(directory: string, env: NodeJS.ProcessEnv): Finding[] {
  const saved = readOptionsInForce(directory);
  const { options, problems } = saved ?? describeOptions(loadOptions(env));
  const changed = options.filter(({ from }) => from !== "default");
  const listed = changed.map(({ name, value, from }) => `${name} ${value} (${from})`).join(", ") || "all defaults";
  // The policy file may have been broken, or mended, since.
  const policyFile = changed.find(({ name }) => name === "policy_file")?.value;
  const current = policyFile ? readPolicy(String(policyFile), directory).problems : [];
  const findings = [
    ok(`options ${saved ? "when the hooks last ran" : "in this shell"}: ${listed}`),
    ...[...problems.filter((problem) => !isPolicyProblem(problem)), ...current].map(fail),
  ];
  if (!changed.some(({ name }) => name === "api_key" || name === "base_url")) {
    findings.push(
      note("no key is set, so only the hard rules apply. Set the plugin's api_key option or TYPESAFE_API_KEY."),
    );
  }
  return findings;
}
