import { expect, it } from "vitest";
import { beforeBash, hookRig } from "../support/hook-hosts.ts";
import { JEV_FAILURES } from "../support/jev-failures.ts";
import { standInProxy } from "../support/stand-in-proxy.ts";

const KEY = ["made", "up", "0123456789"].join("-");

/** Sends a call that must be judged through the shipped `hook.cjs`, which must exit with 0 and print no error. */
async function judge(rig, env = {}) {
  Object.assign(rig.env, env);
  return { told: await rig.send(beforeBash("./purge-records")), record: rig.records().at(-1) };
}

const processRig = (jev = {}) => hookRig({ host: "process", env: { JEV_API_KEY: KEY }, jev });

it.each(JEV_FAILURES)("fails open on %s", async (_, failure, error_kind) => {
  const rig = await processRig({ failure });
  const { told, record } = await judge(rig);
  expect(record).toMatchObject({ check: "gate", decision: "error", error_kind });
  // The event's own, later deadline would also be logged as a timeout.
  if (error_kind === "timeout") expect(record.error).toContain("1500 ms");
  expect(Object.keys(told).filter((part) => part !== "message")).toEqual(error_kind === "firewall" ? ["context"] : []);
  expect(JSON.stringify([told, record])).not.toContain(KEY);
  expect(rig.jev.calls).toHaveLength(1);
});

it("keeps the breaker from one process to the next", async () => {
  const rig = await processRig({ failure: "reset" });
  for (let i = 0; i < 4; i++) await judge(rig);
  expect(rig.records().map(({ error_kind }) => error_kind)).toEqual(["network", "network", "network", "breaker-open"]);
});

it("asks through a proxy", async () => {
  const rig = await processRig();
  const proxy = await standInProxy(rig.jev);
  const { record } = await judge(rig, { JEV_BASE_URL: proxy.baseUrl, HTTP_PROXY: proxy.url });
  expect(record).toMatchObject({ decision: "allow" });
  expect(proxy.tunnels).toHaveLength(1);
});

it("exits when the proxy never answers", async () => {
  const rig = await processRig();
  const proxy = await standInProxy(rig.jev, "hang");
  const { record } = await judge(rig, { JEV_BASE_URL: proxy.baseUrl.replace("http", "https"), HTTPS_PROXY: proxy.url });
  expect(record).toMatchObject({ error_kind: "timeout" });
});
