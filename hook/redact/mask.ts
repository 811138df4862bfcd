import { isObject } from "../json.ts";
import { remembered } from "../remembered.ts";
import { maskFor, maskNamedValues } from "./named-values.ts";
import { maskPemBlocks } from "./pem-blocks.ts";
import { holdsNoSecret, secretKindOf } from "./secret-names.ts";
import { maskOf, maskTokens } from "./token-shapes.ts";

const URL_PASSWORD = /(:\/\/(?:\[REDACTED:[a-z-]+\]|[^\s:/"'[]{0,128}):(?!\d+[/;&|?]))([^\s"'`]{1,256})(?=@[\w[$])/g;
/** Go's and Oracle's connection strings have no scheme. */
const BARE_LOGIN = /(\b\w{1,64}:(?=[^\s"'@]{1,256}@(?:tcp|unix)\()|\bsqlplus (?:-\w+ )?\w{1,64}\/)([^\s"'@]{1,256})/g;
const URL_TOKEN = /:\/\/(?=[a-z]{0,200}\d)[a-z\d]{20,200}(?=(?::x-oauth-basic|:)?@)/gi;
const COOKIE_PAIR = String.raw`[\w.%-]{1,200}=(?:"[\w.%+/=-]{1,4096}"|(?:[^\s;"'\x60&|<>()\\$]|&(?=\w+=)|\|(?=\w{12})){0,4096})`;
const COOKIES = new RegExp(String.raw`(cookie:[ \t]*)${COOKIE_PAIR}(?:; ?${COOKIE_PAIR}){0,200}`, "gi");
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR_CODES = /\u001b\[[\d;]{0,40}[mK]/g;

/** One mask can bring another secret into view. Real text settles in one pass; the bound keeps the time linear. */
const MAX_PASSES = 8;
const MAX_JSON_DEPTH = 200;

/** Replaces each secret with `[REDACTED:<kind>]`, keeping the quotes and operators around it. */
export const maskSecrets = remembered((text): string => {
  // Colour codes, as from `grep --color=always`, can part a name from its value. Text that hides a secret so loses them.
  const plain = text.replace(COLOUR_CODES, "");
  const masked = maskUntilSettled(plain);
  return masked === plain && plain !== text ? maskUntilSettled(text) : masked;
});

function maskUntilSettled(text: string): string {
  let masked = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = maskNamedValues(maskCookies(maskUrlPasswords(maskTokens(maskPemBlocks(masked)))));
    if (next === masked) break;
    masked = next;
  }
  return masked;
}

function maskUrlPasswords(text: string): string {
  const maskPassword = (whole: string, lead: string, password: string): string =>
    holdsNoSecret(password, "") || password.includes("$(") ? whole : lead + maskFor(password, "password");
  const masked = /@(?:tcp|unix)\(|sqlplus/.test(text) ? text.replace(BARE_LOGIN, maskPassword) : text;
  if (!masked.includes("://")) return masked;
  return masked.replace(URL_TOKEN, `://${maskOf("token")}`).replace(URL_PASSWORD, maskPassword);
}

function maskCookies(text: string): string {
  return /cookie:/i.test(text) ? text.replace(COOKIES, `$1${maskOf("cookie")}`) : text;
}

/** A copy of a JSON value with every string masked, and with the values of keys such as `password` masked whole. */
export function maskJson<T>(value: T): T {
  return maskMember(value, "", 0) as T;
}

/** Keys under which every member is a secret, whatever its own name. */
const SECRET_GROUP = /^(?:(?:set-)?cookies?|credentials?|secrets?|passwords?|authorization)$/i;

function maskMember(value: unknown, name: string, depth: number): unknown {
  if (typeof value === "string") {
    const masked = maskSecrets(value);
    const kind = secretKindOf(name);
    return kind && !holdsNoSecret(masked, name) ? maskFor(masked, kind) : masked;
  }
  // Counts and scores sit under names such as `input_tokens`, so only a number that could be a PIN is masked.
  if (typeof value === "number") {
    const kind = Number.isInteger(value) && value > 999 && !holdsNoSecret(`${value}`, name) && secretKindOf(name);
    return kind && !/tokens/i.test(name) ? maskOf(kind) : value;
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MAX_JSON_DEPTH) return maskOf("too-deep");
  if (!isObject(value)) {
    return (value as unknown[]).map((item, index, items) =>
      maskMember(item, flagName(items[index - 1]) ?? name, depth + 1),
    );
  }
  const nameOf = (key: string) => {
    if (SECRET_GROUP.test(name)) return name;
    return key === "value" && typeof value.name === "string" ? value.name : key;
  };
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [maskSecrets(key), maskMember(member, nameOf(key), depth + 1)]),
  );
}

/** In a list of arguments, a flag names the item after it. */
function flagName(item: unknown): string | undefined {
  return typeof item === "string" && /^--[\w-]+$/.test(item) ? item : undefined;
}
