/** Everything here is assembled at run time, so that no scanner takes the repository for a leak. */

const MIXED = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL";
const UPPER = "QX7ZP2LM9WK4TR6B";

let made = 0;
/** Filler that differs from call to call, so that a leak names its shape. */
function filler(length, alphabet = MIXED) {
  made++;
  return Array.from(
    { length },
    (_, index) => alphabet[(made + index * (2 * made + 1) + (index >> 2)) % alphabet.length],
  ).join("");
}

const shape = (name, secret, carry = (value) => `echo ${value}`) => ({ name, secret, text: carry(secret) });
const password = () => `pw${filler(12)}`;
const pemEdge = (edge) => `-----${edge} RSA ${["PRIVATE", "KEY"].join(" ")}-----`;

/** `text` is a valid shell command that carries `secret`. After masking, `secret` must be gone from it. */
export const MADE_UP_SECRETS = [
  shape("AWS key id", ["AK", "IA", filler(16, UPPER)].join("")),
  shape("GitHub token", ["gh", "p_", filler(36)].join("")),
  shape("GitHub fine-grained token", ["github", "_pat_", filler(22), "_", filler(59)].join("")),
  shape("GitLab token", ["gl", "pat-", filler(20)].join("")),
  shape("Slack token", ["xo", "xb-", "1234567890-", filler(24)].join("")),
  shape("Anthropic key", ["sk", "-ant-", "api03-", filler(48)].join("")),
  shape("sk- key", ["sk", "-", filler(48)].join("")),
  shape("Stripe key", ["sk", "_live_", filler(24)].join("")),
  shape("Google key", ["AI", "za", filler(35)].join("")),
  shape("Hugging Face token", ["hf", "_", filler(34)].join("")),
  shape("npm token", ["np", "m_", filler(36)].join("")),
  shape("apikey_ key", ["api", "key_", filler(32)].join("")),
  shape("JWT", [`ey${"J"}${filler(20)}`, `ey${"J"}${filler(30)}`, filler(43)].join(".")),
  shape("PEM block", filler(64), (line) => `echo '${pemEdge("BEGIN")}\n${line}\n${filler(10)}==\n${pemEdge("END")}'`),
  shape("cut-off PEM block", filler(64), (line) => `echo '${pemEdge("BEGIN")}\n${line}'`),
  shape("Bearer header", filler(32), (value) => `curl -H "Authorization: Bearer ${value}" https://example.com`),
  shape("Basic header", filler(20), (value) => `curl -H 'Authorization: Basic ${value}' https://example.com`),
  shape("bare Authorization header", filler(32), (value) => `curl -H 'Authorization: ${value}' https://example.com`),
  shape("Cookie header", filler(26), (value) => `curl -H "Cookie: theme=dark; sid=${value}" https://example.com`),
  shape("URL password", password(), (value) => `psql postgres://app:${value}@db.example.com/shop`),
  shape("URL password with no user", password(), (value) => `redis-cli -u redis://:${value}@localhost`),
  shape("curl -u", password(), (value) => `curl -u admin:${value} https://example.com`),
  shape("--password", password(), (value) => `deploy --password ${value} --yes`),
  shape("--token=", filler(32), (value) => `deploy --token=${value}`),
  shape("mysql -p", password(), (value) => `mysql -u root -p${value} shop`),
  shape("assignment", password(), (value) => `DB_PASSWORD=${value} ./migrate`),
  shape("short assignment", `q${filler(4)}`, (value) => `DB_PASS=${value} ./migrate`),
  shape("quoted value with spaces", `${filler(6)} ${filler(7)}`, (value) => `export APP_SECRET="open ${value}"`),
  shape("hex token", filler(32, "0123456789abcdef"), (value) => `API_KEY=${value} ./deploy`),
  shape("credential", password(), (value) => `SERVICE_CREDENTIAL='${value}' ./deploy`),
  shape("JSON pair", password(), (value) => `curl -d '{"user":"a","password": "${value}"}' https://example.com`),
  shape("escaped JSON pair", password(), (value) => `curl -d "{\\"api_key\\":\\"${value}\\"}" https://example.com`),
];

/** The names of the shapes whose secret appears in `text`: assert that it equals `[]`. */
export const leakedSecrets = (text) =>
  MADE_UP_SECRETS.filter(({ secret }) => text.includes(secret)).map(({ name }) => name);
