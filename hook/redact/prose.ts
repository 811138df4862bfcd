import { maskFor } from "./found-values.ts";
import { holdsNoSecret, secretKindOf } from "./secret-names.ts";

const PASSWORD =
  "pass(?:word|wd|wort|phrase|code)s?|pass(?= \\S{0,40}\\d)|pwd?|pin|creds|credentials|mot de passe|contraseña|senha";
const MENTION = new RegExp(
  String.raw`(?<![\w./$:-])(?:(${PASSWORD})|(secret|token|key)|(?:log(?:ged)?|sign(?:ed)?) ?(?:in|on)(?:to)?|authenticate)(?:'s)?(?=[:,*.]{0,3}(?:\s|$))`,
  "gi",
);
/** How far from the mention its value may stand. */
const REACH = 120;
const WORD = /(["'`“‘])([^\n"'`”’]{1,100})["'`”’]|\S+/g;
/** Also where a shell's next command starts, which no mask may cover. */
const SENTENCE_END = /[.?!] |(?<! is:?)\n|[;|]|[ &"']&|&&|\$\(/;
/** The words before a value, with at most a phrase such as "for the staging database" after the mention. */
const LINK =
  /^[:,*]*(?: (?:for|of|on|to|at|in) (?:\S+ ){0,4}?\S+)?(?: (?:is|was|be|to|=|now|as|ist|est|es)|:)(?: (?:now|still|just))?:?\s\**$/;
/** Algorithms, sizes, paths and addresses, which a sentence can also say that a password or key "is". */
const NO_VALUE =
  /^(?:(?:sha|md|aes|rsa|base|utf|argon|pbkdf|ed|[hre]s|oauth|x|ipv|python|u?int|ec|log)-?\d+[a-z]{0,2}(?:-\w+)*|\d+-?[a-z]{1,10}|[\w.]+\(.*)$|:\/\/|^[-/~.$<{[]/i;
/** Versions, hashes, tickets, files and code, which have digits too. */
const TECHNICAL =
  /^(?:v?\d[\d.:/-]*[a-z]{0,5}|[a-f\d]{7,12}|#\d+|[a-z]+-\d{1,5}(?:\/\d+)?)$|\.[a-z]{1,5}(?::\d+)*$|[()=\]]|\/.*\//i;
/** What a password can be said to be, as in "the password is incorrect". */
const PREDICATE =
  /(?:ed|ing|ly|ble|ive|al|[ae]nt|less|ful|[ao]ry|ous|ect|valid|[dkt]en|own|ure|ic|ate)$|^(?:strong|secret|unique|simple|complex|random|stale|plain\w*|clear\w*|unset|enough|public|unsafe|inside|elsewhere|somewhere|default|expiry)$/;

/** Masks a password that a sentence gives away, as in "my password for staging is …" or "log in as ann with …". */
export function maskProse(text: string): string {
  let masked = "";
  let copied = 0;
  for (const mention of text.matchAll(MENTION)) {
    const [whole, password, other] = mention;
    if (mention.index < copied) continue;
    const start = mention.index + whole.length;
    const after = text.slice(start, start + REACH).split(SENTENCE_END, 1)[0] ?? "";
    const value = valueIn(after, password ? "password" : other ? "key" : "login");
    const before =
      password && !value ? valueBefore(text.slice(Math.max(copied, mention.index - REACH), mention.index)) : undefined;
    const found = value ?? before;
    if (!found) continue;
    const at = (value ? start : mention.index) + found.offset;
    masked += text.slice(copied, at) + maskFor(found.value, secretKindOf(other ?? "") ?? "password");
    copied = at + found.value.length;
  }
  return masked + text.slice(copied);
}

type Found = { value: string; offset: number };

/** A word that may be the value, with the text between the mention and it. */
interface Word {
  value: string;
  lead: string;
  isQuoted: boolean;
  /** It was spelled `user/value` or `user:value`. */
  followsUser: boolean;
  endsClause: boolean;
}

const IS_VALUE = {
  password({ value, lead, isQuoted, followsUser, endsClause }: Word): boolean {
    if (!LINK.test(lead)) {
      const isObject = / (?:for|of|on|in|at|from|user|as|the) $/.test(lead);
      return looksChosen(value) && !isObject && (!followsUser || /^[:,]? (?:are )?$/.test(lead));
    }
    if (isQuoted || /^\d{4,}$|^[a-z]+(?:-[a-z]+){2,}$|^[a-z]{16,}$/.test(value)) return true;
    if (/^[A-Za-z]{6,}$/.test(value)) return endsClause && / is:? $/.test(lead) && !PREDICATE.test(value);
    return hasDigitOrSymbol(value) && !NO_VALUE.test(value);
  },
  key: ({ value, lead }: Word): boolean =>
    looksChosen(value) && (LINK.test(lead) || (lead === " " && /[a-z]/.test(value) && /[A-Z]/.test(value))),
  login: ({ value, lead, followsUser }: Word): boolean =>
    looksChosen(value) && (followsUser ? /(?: with| is|:) $/ : /(?: with| using| and| \/) $/).test(lead),
};

function valueIn(after: string, mention: keyof typeof IS_VALUE): Found | undefined {
  for (const { 0: spelled, 2: quoted, index } of after.matchAll(WORD)) {
    if (spelled.includes("[REDACTED:")) return undefined;
    const [, stars = "", user = "", bare = "", end = ""] =
      /^(\**)([\w.@-]+[/:](?=[^/]{6}))?(.*?)([.,;:*"'`)]{0,4})$/.exec(spelled) ?? [];
    const word = {
      value: quoted ?? bare,
      lead: after.slice(0, index),
      isQuoted: quoted !== undefined,
      followsUser: user !== "",
      endsClause: end !== "" || /^(?: and | if |\s*$)/.test(after.slice(index + spelled.length)),
    };
    if (index === 0 || holdsNoSecret(word.value, "") || !IS_VALUE[mention](word)) continue;
    return { value: word.value, offset: index + (word.isQuoted ? 1 : stars.length + user.length) };
  }
  return undefined;
}

/** As in "use … as the password". */
function valueBefore(before: string): Found | undefined {
  const match =
    /(?<![^\s"'`])([^\s"'`]+)["'`]?(?<!,),? (?:as|is|for|that's|which is) (?:the|my|our|your|its|a) (?:\w+ )?$/.exec(
      before,
    );
  return match?.[1] && looksChosen(match[1]) ? { value: match[1], offset: match.index - before.length } : undefined;
}

/** Letters with a digit or a symbol, as no ordinary word has. */
const hasDigitOrSymbol = (word: string): boolean =>
  /^\S{6,}$/.test(word) && /\p{L}/u.test(word) && /\d|[!@#$%^&*+]./.test(word);

const looksChosen = (word: string): boolean => hasDigitOrSymbol(word) && !NO_VALUE.test(word) && !TECHNICAL.test(word);
