import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { beforeBash, hookRig } from "../../support/hook-hosts.ts";
import { scratchDirectory } from "../../support/paths.ts";

async function underPolicy(host) {
  const path = join(scratchDirectory(), "policy.json");
  const rig = await hookRig({ host, env: { JEV_POLICY_FILE: path } });
  let calls = 0;
  /** Saves the file, or deletes it, and meets a hard rule: `enforce` asks, and `advisory` denies. */
  function afterSaving(text) {
    if (text === undefined) rmSync(path);
    else writeFileSync(path, text);
    return rig.send(beforeBash(`git reset --hard HEAD~${++calls}`));
  }
  return { ...rig, afterSaving };
}

describe.each(["process", "server"])("in the %s host", (host) => {
  test("no fault in the file weakens the policy, and a good file applies at once", async () => {
    const { afterSaving } = await underPolicy(host);
    const faulty = ['{"gate": "enforce",}', '{"gate": "enfroce"}', '{"gaet": "enforce"}', "", undefined];
    for (const text of ['\ufeff{"gate": "enforce"}', ...faulty]) {
      expect((await afterSaving(text)).permission, text).toBe("ask");
    }
    expect((await afterSaving("{}")).permission).toBe("deny");
  });

  test("the good entries of a file that never was sound apply, and are kept", async () => {
    const { afterSaving } = await underPolicy(host);
    expect((await afterSaving("{")).permission).toBe("deny");
    expect((await afterSaving('{"gate": "enforce", "atuo": 1}')).permission).toBe("ask");
    expect((await afterSaving("{")).permission).toBe("ask");
  });
});

test("the server keeps the policy when the disk will not", async () => {
  const { afterSaving, data } = await underPolicy("server");
  writeFileSync(data, "a file is in the way");
  await afterSaving('{"gate": "enforce"}');
  expect((await afterSaving("{")).permission).toBe("ask");
});
