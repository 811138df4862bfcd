import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { registrations } from "../../claude-code/registrations.ts";
import { readIfPossible, replacePrivate } from "../../files.ts";
import { pluginRoot } from "../shipped.ts";
import { type Finding, fail, ok } from "./finding.ts";
import { HOSTS, type Place, withServer } from "./hosts.ts";
import { PROBES, type Probe } from "./probes.ts";
import { readRecords } from "./read-records.ts";
import { startScriptedJev } from "./scripted-jev.ts";

/** Tries the shipped files, giving each finding as soon as it is known. */
export async function* runProbes(): AsyncGenerator<Finding> {
  yield await attempt("the plugin registers every event", { "hooks.json": checkManifest });
  yield await attempt("the MCP server offers its tools", { "mcp.mjs": () => inScratch(checkTools) });
  for (const probe of PROBES) {
    const parts = Object.keys(HOSTS).map((host) => [host, () => inScratch((place) => checkProbe(probe, host, place))]);
    yield await attempt(probe.name, Object.fromEntries(parts));
  }
}

async function attempt(name: string, parts: Record<string, () => Promise<void>>): Promise<Finding> {
  const outcomes = Object.entries(parts).map(([part, check]) =>
    check().then(
      () => [],
      (error) => [`${part}: ${error.message}`],
    ),
  );
  const faults = (await Promise.all(outcomes)).flat();
  return faults.length === 0 ? ok(name) : fail(`${name} (${faults.join("; ")})`);
}

/** The user's own variables are left out, so that no key, proxy, policy or real log has any part in a probe. */
async function inScratch(use: (place: Place) => Promise<void>): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "jev-doctor-"));
  const cwd = join(home, "project");
  try {
    mkdirSync(cwd);
    await use({ cwd, env: { HOME: home, USERPROFILE: home, JEV_DATA_DIR: join(home, "data") } });
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function checkManifest(): Promise<void> {
  const { hooks = {} } = JSON.parse(readIfPossible(join(pluginRoot(), "hooks", "hooks.json")) ?? "{}");
  const missing = registrations().filter(
    ({ event, matcher }) => !hooks[event]?.[0] || hooks[event][0].matcher !== matcher,
  );
  if (missing.length > 0) throw new Error(`it lacks ${missing.map(({ event }) => event).join(", ")}`);
}

async function checkTools(place: Place): Promise<void> {
  const { tools = [] } = await withServer(place, (request) => request("tools/list", {}));
  if (!tools.some(({ name }) => name.startsWith("jev_"))) throw new Error("it lists none");
}

async function checkProbe(probe: Probe, host: string, { cwd, env }: Place): Promise<void> {
  const jev = await startScriptedJev(probe.answers ?? {});
  try {
    for (const [name, content] of Object.entries(probe.files ?? {})) {
      replacePrivate(join(env.JEV_DATA_DIR ?? "", name), content);
    }
    const events = probe.events.map((event, index) => ({
      session_id: "doctor",
      cwd,
      tool_use_id: `call-${index}`,
      ...event,
    }));
    const replies = await HOSTS[host]?.(events, { cwd, env: { ...env, ...probe.env, JEV_BASE_URL: jev.url } });
    const reply = replies?.at(-1)?.trim() ?? "";
    const records = readRecords(env.JEV_DATA_DIR ?? "");
    const { decision = "nothing", error } =
      records.find((record) => record.decision === "error") ?? records.at(-1) ?? {};
    if (decision !== probe.decision)
      throw new Error(`it logged ${decision}, not ${probe.decision}${error ? `: ${error}` : ""}`);
    if (!(probe.reply ?? /^$/).test(reply)) throw new Error(`it replied ${reply.slice(0, 200) || "nothing"}`);
    if (probe.secret && JSON.stringify([jev.requests, records]).includes(probe.secret))
      throw new Error("it let the secret out");
  } finally {
    jev.close();
  }
}
