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
const SENTENCE_END = /[.?!;] |(?<! is:?)\n| [|&]/;
/** The words before a value, with at most a phrase such as "for the staging database" after the mention. */
const LINK =
  /^[:,*]*(?: (?:for|of|on|to|at|in) (?:\S+ ){0,4}?\S+)?(?: (?:is|was|be|to|=|now|as|ist|est|es)|:)(?: (?:now|still|just))?:?\s\**$/;
/** Versions, files, addresses, algorithms, counts and dates, which have digits too. */
const TECHNICAL =
  /^(?:v?\d[\d.:/-]*[a-z]{0,5}(?:-[a-z]+)?|[a-f\d]{7,12}|[a-z]+-\d{1,3}(?:\/\d+)?|#\d+|(?:sha|md|aes|rsa|base|utf|argon|pbkdf|ed|[hre]s|oauth|x|ipv|python|u?int|ec|log)-?\d+[a-z]{0,2}(?:-\w+)*|[A-Z]+-\d+)$|:\/\/|\.[a-z]{1,5}(?::\d+)*$|^[-/~.$<{[]|[()=\]]|\/.*\//i;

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

function valueIn(after: string, mention: "password" | "key" | "login"): Found | undefined {
  for (const word of after.matchAll(WORD)) {
    const lead = after.slice(0, word.index);
    const isQuoted = word[2] !== undefined;
    const [, skipped = "", bare = ""] = /^(\**(?:[\w.@-]+[/:](?=[^/]{6}))?)(.*?)[.,;:*"'`)]{0,4}$/.exec(word[0]) ?? [];
    const value = word[2] ?? bare;
    const found = { value, offset: word.index + (isQuoted ? 1 : skipped.length) };
    const isLinked = LINK.test(lead);
    if (word[0].includes("[REDACTED:")) return undefined;
    if (holdsNoSecret(value, "") || lead === "") continue;
    if (mention === "key") {
      if (isLinked && /^[^\s[]{6,}$/.test(value) && /\d/.test(value) && !TECHNICAL.test(word[2] ?? skipped + value))
        return found;
    } else if (mention === "login") {
      if (/(?: with| using| and| \/) $/.test(lead) && looksChosen(value) && (!skipped || / with $/.test(lead)))
        return found;
    } else if (isLinked && (isQuoted || /^\d{4,}$|^[a-z]+(?:-[a-z]+){2,}$|^[a-z]{16,}$/.test(value))) return found;
    else if (looksChosen(value) && (isLinked || !/ (?:for|of|on|in|at|from|user|as|the) $/.test(lead))) {
      if (isLinked || !skipped || /^[:,]? (?:are )?$/.test(lead)) return found;
    }
  }
  return undefined;
}

/** As in "use … as the password". */
function valueBefore(before: string): Found | undefined {
  const match = /(?<![^\s"'`])([^\s"'`]+)["'`]? (?:as|is|for) (?:the|my|our|your|its|a) (?:\w+ )?$/.exec(before);
  return match?.[1] && looksChosen(match[1]) ? { value: match[1], offset: match.index - before.length } : undefined;
}

/** Letters with a digit or a symbol, as no ordinary word has. */
function looksChosen(word: string): boolean {
  return /^\S{6,}$/.test(word) && /\p{L}/u.test(word) && /\d|[!@#$%^&*+]./.test(word) && !TECHNICAL.test(word);
}
