import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clip, headAndTail } from "../../../hook/redact/clip.ts";
import { maskJson, maskSecrets } from "../../../hook/redact/mask.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";

const secretOf = (name) => MADE_UP_SECRETS.find((shape) => shape.name === name).secret;
const edge = (word) => `-----${word} ${["PRIVATE", "KEY"].join(" ")}-----`;

describe("maskSecrets", () => {
  test.each(MADE_UP_SECRETS)("masks $name, also inside JSON text, and keeps what follows", ({ text }) => {
    const masked = maskSecrets(`${text} && next-step --now # jev:intended the user asked`);
    expect(leakedSecrets(masked)).toEqual([]);
    expect(masked).toMatch(/\[REDACTED:[a-z-]+\].* && next-step --now # jev:intended the user asked$/);
    expect(masked.replace(/[^"']/g, "")).toBe(text.replace(/[^"']/g, ""));
    expect(leakedSecrets(JSON.parse(maskSecrets(JSON.stringify(text))))).toEqual([]);
  });

  test.each([
    [`AWS_ACCESS_KEY_ID=${secretOf("AWS key id")} aws s3 ls`, "AWS_ACCESS_KEY_ID=[REDACTED:aws-key] aws s3 ls"],
    ["password: two words\nport: 1", "password: [REDACTED:password]\nport: 1"],
    ["Authorization: Custom abc12345678", "Authorization: Custom [REDACTED:authorization]"],
    ["<password>abc</password>", "<password>[REDACTED:password]</password>"],
    ["SECRET_KEY = b'abc'", "SECRET_KEY = b'[REDACTED:secret]'"],
    ['password = """abc d"""', 'password = """[REDACTED:password]"""'],
    ["const token = `abc`", "const token = `[REDACTED:token]`"],
    ["PASSWORD='it'\\''s' run", "PASSWORD='[REDACTED:password]' run"],
    ["PASSWORD=a\\ b run", "PASSWORD=[REDACTED:password] run"],
    ['run -e "PASSWORD=a&b c" image', 'run -e "PASSWORD=[REDACTED:password]" image'],
    ['sh -c "PASSWORD=a reboot"', 'sh -c "PASSWORD=[REDACTED:password] reboot"'],
    ["password: |\n  abc\nport: 1", "password: |\n  [REDACTED:password]\nport: 1"],
    [`https://${secretOf("hex token")}@example.com/a`, "https://[REDACTED:token]@example.com/a"],
    ["password: >-\n  abc\n  def\nport: 1", "password: >-\n  [REDACTED:password]\nport: 1"],
    ["db:\n  password:\n    a$b&c1\n  port: 1", "db:\n  password:\n    [REDACTED:password]\n  port: 1"],
    ["token:\r\n  'a b' # old\r\nport: 1", "token:\r\n  '[REDACTED:token]' # old\r\nport: 1"],
    ['export API_KEY="abc\nd e" && run', 'export API_KEY="[REDACTED:key]" && run'],
    ["secret: 'abc\n  def'\nport: 1", "secret: '[REDACTED:secret]'\nport: 1"],
    ['SECRET = """\nabc\n"""\nrun()', 'SECRET = """[REDACTED:secret]"""\nrun()'],
    ['get(url, auth=("me","a b"))', 'get(url, auth=("me","[REDACTED:password]"))'],
    ["auth=HTTPBasicAuth(user, 'abc')", "auth=HTTPBasicAuth(user, '[REDACTED:password]')"],
    ["PASSWORD=ab&cd run", "PASSWORD=[REDACTED:password] run"],
    ["PASSWORD=x;reboot", "PASSWORD=[REDACTED:password];reboot"],
    ["PASSWORD='a;b & c' run", "PASSWORD='[REDACTED:password]' run"],
    ['TOKEN="abc$(whoami)"', 'TOKEN="[REDACTED:token]$(whoami)"'],
    ['password = "cut off here', 'password = "[REDACTED:password]'],
    ["don't use password='a b c' here", "don't use password='[REDACTED:password]' here"],
    ["db:\n  password: abc\n  port: 1", "db:\n  password: [REDACTED:password]\n  port: 1"],
    ['{"token":1234,"n":1}', '{"token":"[REDACTED:token]","n":1}'],
    ["{password: abc, n: 1}", "{password: [REDACTED:password], n: 1}"],
    ['const apiKey: string = "abc";', 'const apiKey: string = "[REDACTED:key]";'],
    ["https://u:p@s&s@example.com/a", "https://u:[REDACTED:password]@example.com/a"],
    ["curl 'https://example.com/?api_key=abc&n=1'", "curl 'https://example.com/?api_key=[REDACTED:key]&n=1'"],
    ["curl -su 'me:a b c' example.com", "curl -su 'me:[REDACTED:password]' example.com"],
    ["sshpass -p abc ssh -p 22 host", "sshpass -p [REDACTED:password] ssh -p 22 host"],
    ["CREATE USER a WITH PASSWORD 'abc';", "CREATE USER a WITH PASSWORD '[REDACTED:password]';"],
    ["aws configure set aws_secret_access_key abc", "aws configure set aws_secret_access_key [REDACTED:secret]"],
    [`${edge("BEGIN")}\n${secretOf("PEM block")}\nreboot now`, "[REDACTED:private-key]\nreboot now"],
    [`${secretOf("PEM block")}\n${edge("END")}`, `[REDACTED:private-key]\n${edge("END")}`],
  ])("%j becomes %j", (text, masked) => expect(maskSecrets(text)).toBe(masked));

  // § is the secret.
  test.each([
    ...["PASSWORD=ab&§", "PASSWORD=ab;§", "PASSWORD=ab)§", "PASSWORD=ab'§", 'PASSWORD=a"§"', "DB_PW=§"],
    ...["ENV API_KEY §", '#define API_KEY "§"', "set -x API_TOKEN §", 'let token: &str = "§";', "my password is §"],
    ...["- name: DB_PASSWORD\n  value: §", '{"name":"DB_PASSWORD","value":"§"}', '<add key="ApiKey" value="§"/>'],
    ...['"password":\n  "§"', '{"api_keys": ["a", "§"]}', "define('DB_PASSWORD', '§')", 'db.setPassword("§")'],
    ...["u:§@tcp(db:3306)/app", "sqlplus u/§@db", "https://example.com/?sig=§&n=1", "ALTER USER a PASSWORD '§'"],
    ...["echo § | docker login --password-stdin", "echo '§' | sudo -S ls", "gh secret set API_KEY --body §"],
    ...["curl -u §: example.com", "run --password \\\n  §", "run --secret-string §", "vault login §"],
    ...["PASSWORD=ab(§)", 'env.API_KEY ?? "§"', "kubectl create secret generic a --from-literal=db=§"],
    ...["sqlcmd -U sa -P §", "7z a -p§ a.7z", "htpasswd -b file u §", "http -a u:§ example.com"],
  ])("masks the secret in %j, and keeps the next command", (form) => {
    const masked = maskSecrets(`${form.replace("§", "Zq8vLmXw3")} && next-step`);
    expect(masked).not.toMatch(/Zq8|Xw3/);
    expect(masked).toMatch(/ && next-step$/);
  });

  test.each([
    "const token = await load(); key = items[0]; password = form['password']",
    "secrets:\n  db:\n    file: a.txt\nkeys:\n  - name\nif not token:\n  return",
    "get(url, auth=(user, password))",
    'NOTE="one\ntwo"',
    "aws s3api delete-object --key reports/2024.csv",
    "curl 'http://localhost:3000?mail=a@example.com' && docker run -u 1000:1000 image",
    "git show 3f786850e387550fdab836ed7e6dc881de23001b",
    "cat /var/lib/app/123e4567-e89b-12d3-a456-426614174000/some_rather_long_directory_name/file.json",
    "KEY_FILE=/etc/ssl/server.pem SSH_KEY=~/.ssh/id_ed25519 run",
    'curl -H "Authorization: Bearer $TOKEN" http://localhost:8080/a/@b',
    "PASSWORD= reboot now",
    "git commit -m 'auth: refresh early'",
    "TOKEN=$(gh auth token) run",
    'grep "password=" a.txt; reboot; echo "done"',
    'git commit -m "one\ntwo password=" && reboot && echo "done"',
    "docker login --password-stdin registry",
    "mysql -p shop && mkdir -pv out",
    "--- PASS: TestLogin (0.01s)\n5 passed: all\nAuthor: someone",
    '{"input_tokens":1200,"Cookie":{"n":1}}',
    "if (token == other) key = lookup(name)",
    "git checkout task-1234567890-fix-the-thing",
  ])("leaves %j alone", (text) => expect(maskSecrets(text)).toBe(text));

  const piece = fc.oneof(
    fc.constantFrom(..."\"'\\ \n=:;&|,{}[]@#`", "$(", "://", "key", "password", "--token ", "Cookie: ", "curl -u "),
    fc.constantFrom("\nkey:\n  ", '\nkey="', "auth=(a,"),
    fc.constantFrom("Authorization: ", "Bearer ", "mysql -p", "[REDACTED:key]", edge("BEGIN"), edge("END"), "a", "12"),
    fc.constantFrom(...MADE_UP_SECRETS.flatMap(({ secret, text }) => [secret, text])),
  );

  test("changes nothing when run twice", () => {
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14, size: "max" }), (pieces) => {
        const once = maskSecrets(pieces.join(""));
        expect(maskSecrets(once)).toBe(once);
      }),
      { numRuns: Number(process.env.JEV_TEST_RUNS ?? 2000) },
    );
  });

  test("never hides the next command", () => {
    const shape = fc.constantFrom(...MADE_UP_SECRETS.map(({ text }) => text), 'echo "key="', "echo 'token: '", "KEY=");
    fc.assert(
      fc.property(shape, fc.constantFrom(";", "&&", " | ", "\n", " & "), shape, (before, operator, after) => {
        const masked = maskSecrets([before, "next-step --now", after].join(operator));
        expect(masked).toContain(`${operator}next-step --now${operator}`);
        expect(leakedSecrets(masked)).toEqual([]);
      }),
      { numRuns: 2000 },
    );
  });

  test("a secret that straddles the cut leaves no part behind", () => {
    const secret = secretOf("GitHub token");
    expect(clip(maskSecrets(`${"x".repeat(289)} ${secret}`), 300)).not.toContain(secret.slice(0, 5));
  });
});

describe("maskJson", () => {
  test("masks by key name at any depth and keeps order, numbers and ids", () => {
    const value = {
      z: { Cookie: { id: "x" }, n: 1, db_password: "a b", pin_secret: 123456 },
      env: [{ name: "API_TOKEN", value: "abc" }],
      args: ["--password", "abc", "go"],
      input_tokens: 5000,
      exfiltrates_secrets: 0.9,
      id: "9cad45463fb1c614",
    };
    expect(JSON.stringify(maskJson(value))).toBe(
      JSON.stringify({
        ...value,
        z: {
          Cookie: { id: "[REDACTED:cookie]" },
          n: 1,
          db_password: "[REDACTED:password]",
          pin_secret: "[REDACTED:secret]",
        },
        env: [{ name: "API_TOKEN", value: "[REDACTED:token]" }],
        args: ["--password", "[REDACTED:password]", "go"],
      }),
    );
  });

  test("masks keys, and survives any nesting", () => {
    const keyed = Object.fromEntries(MADE_UP_SECRETS.map(({ text }) => [text, [text]]));
    expect(leakedSecrets(JSON.stringify(maskJson(keyed)))).toEqual([]);
    expect(JSON.stringify(maskJson(JSON.parse("[".repeat(50_000) + "]".repeat(50_000))))).toContain("too-deep");
  });

  test("changes nothing when run twice", () => {
    const values = fc.dictionary(fc.constantFrom("key", "Cookie", "name", "value", "a"), fc.jsonValue());
    fc.assert(fc.property(values, (value) => void expect(maskJson(maskJson(value))).toEqual(maskJson(value))));
  });
});

describe.each([clip, headAndTail])("%o", (cut) => {
  test("stays within the limit and never splits a character", () => {
    const text = fc.array(fc.constantFrom("a", "😀"), { maxLength: 120, size: "max" }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(text, fc.nat(150), (whole, limit) => {
        const part = cut(whole, limit);
        expect(part.length).toBeLessThanOrEqual(limit);
        expect(part).not.toContain("\ufffd");
        expect(part === whole).toBe(whole.length <= limit);
      }),
    );
    expect(cut("a\ud83d", 10)).toBe("a\ufffd");
  });
});

test("headAndTail keeps both ends", () => {
  expect(headAndTail(`start${"x".repeat(1000)}end`, 60)).toMatch(/^startx+\n\[… \d+ characters left out …\]\nx+end$/);
});
