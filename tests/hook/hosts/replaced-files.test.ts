import { cpSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { PROBES } from "../../../hook/cli/doctor/probes.ts";
import { beforeBash, hookRig } from "../../support/hook-hosts.ts";
import { bundle, scratchDirectory } from "../../support/paths.ts";

/** Sends the events of every check to a server, once `disturb` has had the folder that it started from. */
async function decisionsAfter(disturb) {
  const folder = join(scratchDirectory(), "dist");
  cpSync(dirname(bundle("mcp")), folder, { recursive: true });
  const env = { JEV_API_KEY: "made-up", JEV_FILTER: "true", JEV_ROUTE_PROMPTS: "true" };
  const rig = await hookRig({ host: "server", program: join(folder, "mcp.mjs"), env });
  await rig.server.request("ping");
  disturb(folder);
  for (const [index, { events }] of PROBES.entries()) {
    for (const event of events) await rig.send({ ...event, session_id: `s${index}` });
  }
  const large = beforeBash(`cat > a.txt <<'END'\n${"A line.\n".repeat(40_000)}END\ngit reset --hard`);
  expect((await rig.send(large)).permission).toBe("deny");
  return rig
    .records()
    .map(({ check, decision }) => `${check} ${decision}`)
    .sort();
}

test("a running server decides the same when the plugin's files are deleted or replaced", async () => {
  const undisturbed = await decisionsAfter(() => {});
  expect(undisturbed).toContain("gate trip");
  expect(undisturbed.join()).not.toContain("error");
  const checks = undisturbed.map((record) => record.split(" ")[0]);
  expect(checks).toEqual(expect.arrayContaining(["filter", "notice", "prompt", "screen", "stop"]));

  expect(await decisionsAfter((folder) => rmSync(folder, { recursive: true }))).toEqual(undisturbed);
  const replace = (cwd) => {
    for (const file of globSync("**/*.{js,mjs}", { cwd, absolute: true })) writeFileSync(file, "throw new Error();");
  };
  expect(await decisionsAfter(replace)).toEqual(undisturbed);
});
