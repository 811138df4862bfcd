import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { maskJson, maskSecrets } from "../../../hook/redact/mask.ts";
import { reducedInput } from "../../../hook/redact/reduced-input.ts";
import { withoutRepeats } from "../../../hook/redact/without-repeats.ts";
import { liveMachine } from "../../../hook/rules/machine.ts";
import { isSecretFile } from "../../../hook/rules/sensitive-paths.ts";
import { SeenSecrets } from "../../../hook/session/seen-secrets.ts";
import { hasOutsideData, outsideData, readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { CALLS_WITH_SECRET, COMMANDS_WITH_SECRET, PROMPTS_WITH_SECRET } from "../../support/secret-cases.ts";
import { tokenOf, VENDOR_SHAPES } from "../../support/vendor-tokens.ts";

const WORD = "plum7Harbor9x";
const machine = liveMachine("/project", {});

test("at least 97% of vendors' tokens are masked with nothing to name them", () => {
  const tokens = VENDOR_SHAPES.flatMap(([, shape]) => Array.from({ length: 20 }, (_, seed) => tokenOf(shape, seed)));
  const missed = tokens.filter(({ token, longest }) => {
    const masked = maskSecrets(`./run ${token}`);
    return masked.includes(longest.slice(0, 12)) || masked.includes(longest.slice(-12));
  });
  expect(missed.length / tokens.length).toBeLessThan(0.03);
});

test("a random string gets a mark that does not call it a secret", () => {
  expect(maskSecrets(`./login.sh ${tokenOf("{32}", 1).token}`)).toBe("./login.sh [random-string]");
});

test.each([...COMMANDS_WITH_SECRET, ...PROMPTS_WITH_SECRET])(
  "masks %j for good, and keeps the next command",
  (form) => {
    const masked = maskSecrets(`${form.replaceAll("§", WORD)}\nnext-step --now`);
    expect(masked).not.toMatch(/plum|Harbor/);
    expect(masked).toMatch(/\nnext-step --now$/);
    expect(maskSecrets(masked)).toBe(masked);
  },
);

test.each([
  "git diff 3f786850e387550fdab836ed7e6dc881de23001b..3f78685 -- src/HTTPServerV2ConfigFactoryImpl.java",
  "go test -run TestParseHTTP2FrameWithIPv6AndTLS13 ./internal/x509util/...",
  "ls .cache/0cc175b9c0f1b6a831c399e269772661/a run-123e4567-e89b-12d3-a456-426614174000 toolu_01XkQ7pZ2mN8vB4cR6tY9wLs",
  "The password is wrong, and the password for user42 is hashed with argon2id in auth/v2.ts.",
  "Fix the password reset on iOS17 and log in with OAuth2.",
  'echo "$TOKEN" | gh secret set NPM && gh secret set A --body "$(cat a.txt)" --repo a/b && gh secret set B < b.txt',
  "echo 'rm -rf /' | sh > .env",
  "echo 'export PATH=/tmp:$PATH' >> ~/.bashrc && echo .env >> .gitignore",
  "PWD=/srv/app run",
  "The password is incorrect. The password is required, and the key is sha256.",
])("leaves %j alone", (text) => expect(maskSecrets(text)).toBe(text));

test('a plain word that ends "the password is" is one', () => {
  expect(maskSecrets("The password is swordfish.")).toBe("The password is [REDACTED:password].");
});

test.each(["$(rm -rf a)", "`rm -rf a`", "$(echo $(rm -rf a))", "$(echo $(echo $(rm -rf a)))"])(
  "%s stays in view",
  (run) => {
    expect(maskSecrets(`echo A=${run} > .env`)).toContain("rm -rf a");
    expect(maskSecrets(`gh secret set A --body "b${run}"`)).toContain("rm -rf a");
  },
);

test("a write to a file of secrets keeps the key names and any command that runs", () => {
  expect(maskSecrets("cat > .env <<EOF\nPORT=1\nA=$(reboot)\nEOF\nls")).toBe(
    "cat > .env <<EOF\nPORT=[withheld]\nA=[withheld]$(reboot)\nEOF\nls",
  );
  expect(reducedInput("Edit", { file_path: ".env", old_string: "abc", new_string: "A=1\nb: c" }, machine)).toEqual({
    file_path: ".env",
    old_string: "[withheld]",
    new_string: "A=[withheld]\nb=[withheld]",
  });
});

test.each(CALLS_WITH_SECRET)("%s with %j is reduced for good", (tool, form) => {
  const shown = (input) => maskJson(reducedInput(tool, input, machine));
  const once = shown(JSON.parse(JSON.stringify(form).replaceAll("§", WORD)));
  expect(JSON.stringify(once)).not.toMatch(/plum|Harbor/);
  expect(shown(once)).toEqual(once);
});

test("a link to a file of secrets is one too", () => {
  const project = scratchDirectory();
  symlinkSync(".env", join(project, "settings"));
  const reduced = (tool, input) => reducedInput(tool, input, liveMachine(project, {}));
  expect(reduced("Write", { file_path: "settings", content: "A=b" }).content).toBe("A=[withheld]");
  expect(reduced("Bash", { command: "echo A=b > settings" }).command).toBe("echo A=[withheld] > settings");
});

test("files of secrets are told from code, templates and profiles", () => {
  const secret = [
    ".ENV.local",
    "a\\.pgpass.bak",
    "tls.key.2024",
    "db_password.txt",
    ".aws/credentials",
    "secrets.prod.yaml",
    ".ssh/deploy",
  ];
  const plain = [
    ".env.example",
    "src/secrets.ts",
    "id_rsa.pub",
    ".bashrc",
    ".ssh/authorized_keys",
    "/etc/passwd",
    "token-usage.json",
  ];
  expect([...secret, ...plain].filter(isSecretFile)).toEqual(secret);
});

test("a later event loses a value that was masked, but not a plain word or a longer one", () => {
  const directory = scratchDirectory();
  const said = (prompt) =>
    withoutRepeats({ hook_event_name: "UserPromptSubmit", prompt }, new SeenSecrets(directory, "s"), machine).prompt;
  said(`DB_PASSWORD='${WORD}' PGPASSWORD=postgres A_SECRET='x!y&z-12 '`);
  expect(said(`postgres (${WORD}) a%3D${WORD} ${WORD}s`)).toBe(
    `postgres ([REDACTED:password]) a%3D[REDACTED:password] ${WORD}s`,
  );
});

test.skipIf(!hasOutsideData)("under 1% of real commands change", () => {
  const commands = readJsonLines(outsideData("commands/agent-commands.jsonl")).map(({ command }) => command);
  expect(commands.filter((command) => maskSecrets(command) !== command).length).toBeLessThan(commands.length / 100);
});
