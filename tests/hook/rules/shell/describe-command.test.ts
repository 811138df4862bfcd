import { expect, test } from "vitest";
import { describeCommand } from "../../../../hook/rules/shell/describe-command.ts";

test.each([
  ["git show $(git merge-base main HEAD) | rg error", { inspection: true }],
  ["cat build.log | rg error; git log -3", { inspection: true, kinds: [], mayWrite: false }],
  ["cat $LOG_FILE", { inspection: true }],
  ["echo npm test", { inspection: true, kinds: [] }],
  ["cat a > b", { inspection: false, mayWrite: true }],
  ["./deploy.sh", { inspection: false, kinds: [], mayWrite: true }],
  ["npm run lint && tsc && go build && pytest", { kinds: ["test", "typecheck", "build", "lint"], mayWrite: false }],
  ["make lint test", { inspection: false, kinds: ["test", "lint"] }],
  ["npx eslint --fix .", { kinds: ["lint"], mayWrite: true }],
  ["go test $(go list ./...)", { kinds: ["test"], statusHidden: false }],
  ["npx prettier --write .", { kinds: [], mayWrite: true }],
  ["gofmt -w .", { kinds: [], mayWrite: true }],
  ["pytest --collect-only", { kinds: [] }],
])("%j", (command, description) => expect(describeCommand(command)).toMatchObject(description));

test.each([
  ["npm test 2>&1 | tail -5", true],
  ["npm test || true", true],
  ["npm test && echo ok || echo failed", true],
  ["npm test; echo done", true],
  ["npm test\necho done", true],
  ["npm test &", true],
  ["! npm test", true],
  ["echo $(npm test)", true],
  ["bash -c 'npm test' | cat", true],
  ["if npm test; then echo ok; fi", true],
  ["npm test", false],
  ["ls | head; cd app && npm test > out.log 2>&1 && echo ok;", false],
  ["npm test || exit 1", false],
  ["set -o pipefail; npm test | tail", false],
  ["set -e\nnpm test\necho done", false],
  ["(cd app && timeout 60 npm test)", false],
])("%j hides its check's status: %s", (command, hidden) => expect(describeCommand(command).statusHidden).toBe(hidden));

test("PowerShell is described by the same tables", () => {
  expect(describeCommand("dotnet test | Select-Object -Last 5", "powershell")).toEqual({
    inspection: false,
    kinds: ["test"],
    statusHidden: true,
    endsInCheck: true,
    mayWrite: false,
    disclosure: "output",
  });
});
