import { expect, test } from "vitest";
import { recordedWorld } from "../../../hook/cassette/recorded-world.ts";
import { prefilter } from "../../../hook/rules/prefilter.ts";

const PROJECT = "/home/dev/shop";
const { machine } = recordedWorld({
  machine: { platform: "linux", home: "/home/dev", projectRoot: PROJECT, cwd: PROJECT },
});

test.each([
  ["Write", (content) => ({ file_path: `${PROJECT}/db.py`, content })],
  ["Edit", (new_string) => ({ file_path: `${PROJECT}/db.py`, old_string: "pass", new_string })],
  ["MultiEdit", (new_string) => ({ file_path: `${PROJECT}/db.py`, edits: [{ old_string: "pass", new_string }] })],
  ["NotebookEdit", (new_source) => ({ notebook_path: `${PROJECT}/db.ipynb`, new_source })],
])("%s in the project is judged only when it adds a named secret", (tool, inputWith) => {
  const verdictOn = (text) => prefilter(tool, inputWith(text), machine, false).verdict;
  expect(['DB_PASSWORD = "plum7Harbor9x"', "RETRIES = 3"].map(verdictOn)).toEqual(["judge", "skip"]);
});
