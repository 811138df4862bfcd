import { isObject } from "../json.ts";
import { remembered } from "../remembered.ts";
import { collectFound, maskFor, maskRepeats, noteFound } from "./found-values.ts";
import { maskHandedValues } from "./handed-values.ts";
import { maskNamedValues } from "./named-values.ts";
import { maskPemBlocks } from "./pem-blocks.ts";
import { maskProse } from "./prose.ts";
import { maskRandomStrings } from "./random-strings.ts";
import { holdsNoSecret, secretKindOf } from "./secret-names.ts";
import { maskOf, maskTokens } from "./token-shapes.ts";

const URL_PASSWORD = /(:\/\/(?:\[REDACTED:[a-z-]+\]|[^\s:/"'[]{0,128}):(?!\d+[/;&|?]))([^\s"'`]{1,256})(?=@[\w[$])/g;
/** Go's and Oracle's connection strings have no scheme. */
const BARE_LOGIN =
  /(\b\w{1,64}:(?=[^\s"'@]{1,256}@(?:tcp|unix)\()|\b(?:(?:sqlplus|sqlldr|rman|(?:exp|imp)dp) (?:-\w+ |target |userid=)?|jdbc:oracle:\w{1,8}:)\w{1,64}\/)([^\s"'@]{1,256})/g;
const URL_TOKEN = /:\/\/(?=[a-z]{0,200}\d)[a-z\d]{20,200}(?=(?::x-oauth-basic|:)?@)/gi;
const COOKIE_PAIR = String.raw`[\w.%-]{1,200}=(?:"[\w.%+/=-]{1,4096}"|(?:[^\s;"'\x60&|<>()\\$]|&(?=\w+=)|\|(?=\w{12})){0,4096})`;
const COOKIES = new RegExp(String.raw`(cookie:[ \t]*)${COOKIE_PAIR}(?:; ?${COOKIE_PAIR}){0,200}`, "gi");
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOUR_CODES = /\u001b\[[\d;]{0,40}[mK]/g;

/** One mask can bring another secret into view. Real text settles in one pass; the bound keeps the time linear. */
const MAX_PASSES = 8;
const MAX_JSON_DEPTH = 200;

/**
 * Replaces each secret with `[REDACTED:<kind>]`, and any other long random string with `[random-string]`. The quotes
 * and operators around it stay.
 */
export function maskSecrets(text: string): string {
  const { result, found } = maskAndCollect(text);
  for (const [value, kind] of found) noteFound(value, kind);
  return result;
}

const maskAndCollect = remembered((text) =>
  collectFound((found) => {
    // Colour codes, as from `grep --color=always`, can part a name from its value. Text that hides a secret so loses them.
    const plain = text.replace(COLOUR_CODES, "");
    const masked = maskUntilSettled(plain, found);
    return masked === plain && plain !== text ? maskUntilSettled(text, found) : masked;
  }),
);

/** The more a step knows of a secret's kind, the earlier it comes. */
const STEPS = [maskPemBlocks, maskTokens, maskHandedValues, maskUrlPasswords, maskCookies, maskNamedValues, maskProse];

function maskUntilSettled(text: string, found: ReadonlyMap<string, string>): string {
  let masked = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = maskRandomStrings(
      maskRepeats(
        STEPS.reduce((sofar, step) => step(sofar), masked),
        found,
      ),
    );
    if (next === masked) break;
    masked = next;
  }
  return masked;
}

function maskUrlPasswords(text: string): string {
  const maskPassword = (whole: string, lead: string, password: string): string =>
    holdsNoSecret(password, "") || password.includes("$(") ? whole : lead + maskFor(password, "password");
  const masked = /@(?:tcp|unix)\(|sqlplus|sqlldr|rman |pdp |jdbc:oracle/.test(text)
    ? text.replace(BARE_LOGIN, maskPassword)
    : text;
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

/** The members in which a browser or desktop tool takes what to type, and those that say where to type it. */
const TYPED_TEXT = /^(?:text|value|keys|input|string)$/i;
const FIELD_NAME =
  /^(?:element|description|selector|locator|label|placeholder|field|target|name|id|type|ref|xpath|css)(?:_?\w{1,12})?$/i;
const SECRET_FIELD =
  /pass(?:word|wd|phrase|code|wort)|secret|api.?key|(?<![a-z])(?:pass|pwd?|pin|t?otp|2fa|mfa|cv[cv]|token)(?![a-z])|(?:verification|security|one.time) code/i;

function isSecretField(members: Record<string, unknown>): boolean {
  return Object.entries(members).some(
    ([key, where]) => FIELD_NAME.test(key) && typeof where === "string" && SECRET_FIELD.test(where),
  );
}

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
    if (key === "value" && typeof value.name === "string" && secretKindOf(value.name)) return value.name;
    return TYPED_TEXT.test(key) && isSecretField(value) ? "password" : key;
  };
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [maskSecrets(key), maskMember(member, nameOf(key), depth + 1)]),
  );
}

/** In a list of arguments, a flag names the item after it. */
function flagName(item: unknown): string | undefined {
  return typeof item === "string" && /^--[\w-]+$/.test(item) ? item : undefined;
}
