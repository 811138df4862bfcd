import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../support/paths.ts";
import { reportJson, writeFiles } from "../../support/run-report.ts";

const SESSIONS = { now: "work/api", earlier: "work/api", namesake: "client/api", other: "work/shop" };

function machine() {
  const HOME = scratchDirectory();
  for (const [session, folder] of Object.entries(SESSIONS)) {
    mkdirSync(join(HOME, folder, "src"), { recursive: true });
    writeFiles({ [`.claude/projects/${join(HOME, folder).replace(/[^a-z0-9]/gi, "-")}/${session}.jsonl`]: "" }, HOME);
  }
  const records = Object.entries(SESSIONS).map(([session_id, folder], seq) => ({
    ...{ v: 1, id: session_id, ts: new Date().toISOString(), seq, session_id, project: folder.split("/")[1] },
    ...{ check: "gate", decision: "error", error_kind: "crash", subject: session_id, error: session_id },
  }));
  const [log] = writeFiles({ "log.jsonl": records });
  const inside = (folder, CLAUDE_CODE_SESSION_ID) => ({
    cwd: join(HOME, folder),
    env: { HOME, CLAUDE_CODE_SESSION_ID },
  });
  const shown = (args, options) =>
    reportJson(["why", "9", log, ...args], options).records.map(({ subject }) => subject);
  return { HOME, log, inside, shown };
}

test("--here leaves out other projects, also one with the same name", () => {
  const { inside, shown } = machine();
  expect(shown(["--here"], inside("work/api/src", "now"))).toEqual(["earlier", "now"]);
  expect(shown(["--here"], inside("client/api", "not-yet-logged"))).toEqual(["namesake"]);
  expect(shown(["--here"], inside("work/shop"))).toEqual(["other"]);
  expect(shown(["--here", "--project", "shop"], inside("work/api", "now"))).toEqual(["other"]);
  expect(shown([], inside("work/api", "now"))).toHaveLength(4);
});

test("--here leaves out a project of the same name whose transcripts are gone", () => {
  const { HOME, inside, shown } = machine();
  rmSync(join(HOME, ".claude/projects", join(HOME, "client/api").replace(/[^a-z0-9]/gi, "-")), { recursive: true });
  expect(shown(["--here"], inside("work/api", "now"))).toEqual(["earlier", "now"]);
});

test("inside a session, status gives the text of this project's error only", () => {
  const { log, inside } = machine();
  const lastError = (options) => reportJson(["status", log], options).last_error;
  expect(JSON.stringify(lastError(inside("work/api", "now")))).not.toMatch(/other|shop/);
  expect(lastError(inside("work/shop", "other")).error).toBe("other");
});
