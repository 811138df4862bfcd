import { holdsNoSecret, SECRET_WORD, secretKindOf } from "./secret-names.ts";
import { maskOf } from "./token-shapes.ts";
import { type Span, ValueReader } from "./value-reader.ts";

/** Text that announces a secret: the value starts where `lead` ends. */
interface Announcement {
  /** A cheap test that spares clean text the cost of compiling `lead`. */
  hint: RegExp;
  lead: RegExp;
  /** Without a kind, the name that ends in the lead's first group decides. */
  kind?: string;
  /** The value is `user:password`. */
  keepsUser?: true;
}

const SCHEME = String.raw`(?:(?:Bearer|Basic|Token|AWS4-HMAC-SHA256) +|[A-Z][A-Z-]{1,14} (?=[\w.~+/=-]{8}))`;
const QUOTE = String.raw`\\{0,7}["']`;
const NAMED = new RegExp(SECRET_WORD, "i");

const ANNOUNCEMENTS: readonly Announcement[] = [
  {
    hint: /authori[sz]ation/i,
    lead: new RegExp(`authori[sz]ation(?:${QUOTE})?\\]?[ \\t]*[:=,][ \\t]*(?:${QUOTE})?${SCHEME}`, "gi"),
    kind: "authorization",
  },
  {
    hint: /Bearer|Basic/,
    lead: /\b(?:Bearer|Basic) +(?=[\w.~+/=-]{12})(?![A-Za-z][a-z-]*\b[^\w.+/=])/g,
    kind: "token",
  },
  {
    // `NAME= next` gives NAME nothing, so a space may follow `=` only when one comes before it.
    hint: NAMED,
    lead: new RegExp(
      String.raw`((?:${SECRET_WORD})[\w.-]{0,48})(?:${QUOTE}\]?)?(?:=(?![=>~])|[ \t]{1,40}(?:=>|[:?]?=(?![=~]))[ \t]*|:=[ \t]*|(?:: ?(?:string|str) ?=|[ \t]?:(?![:/]))[ \t]*)`,
      "gi",
    ),
  },
  {
    hint: NAMED,
    lead: /(?<![\w-])(?!--?(?:no|ask|with|use|show|list|gen)-)(--?[\w-]{0,40}(?:key|token|secret|pass|passw(?:or)?d|passphrase|credentials?))[ \t]+(?!-)/gi,
  },
  {
    hint: /\bset/,
    lead: /\b(?:(?:config|configure) set|setx|setenv) +(\S{0,80}(?:key|token|secret|password)) +(?![-=])/gi,
  },
  {
    hint: /password|identified/i,
    lead: /\b(?:identified by|(?:with|encrypted|login) password) +(?=\\?["'])|\blogin +\S{1,80}\s{1,20}password +/gi,
    kind: "password",
  },
  {
    hint: /curl/,
    lead: /[ \t](?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])(?=["']?[^\s:"';&|]{0,100}:(?!\/\/|\d+\s))/g,
    kind: "password",
    keepsUser: true,
  },
  { hint: /curl/, lead: /[ \t](?:-b|--cookie) +(?=["']?[\w.-]{1,80}=)/g, kind: "cookie" },
  { hint: /mysql|mariadb/, lead: /\b(?:mysql|mariadb)(?:[^\n;&|]|\\\n){0,400}?\s-p(?![\s-])/g, kind: "password" },
  {
    hint: /sshpass|login|mongo/,
    lead: /\b(?:sshpass|(?:login|mongo\w*)\b[^\n;&|]{0,200}?) -p ?(?!-)/g,
    kind: "password",
  },
  { hint: /Digest |AWS4-/, lead: /\b(?:response|c?nonce|Signature)=/g, kind: "authorization" },
  { hint: /<\//, lead: /<([\w:.-]{0,40}(?:key|token|secret|password))>(?=[^\s<]{1,4096}<\/)/gi },
  { hint: /redis-cli/, lead: /\bredis-cli\b[^\n;&|]{0,200}? -a +/g, kind: "password" },
];

const MASK = /\[REDACTED:[a-z-]+\]/;

/** The mask for a value that is known to be secret. One that a token's shape already earned is the more exact. */
export const maskFor = (value: string, kind: string): string => MASK.exec(value)?.[0] ?? maskOf(kind);

/** Masks values that a name, flag or header gives away. */
export function maskNamedValues(text: string): string {
  return ANNOUNCEMENTS.reduce((masked, rule) => (rule.hint.test(masked) ? maskAfter(rule, masked) : masked), text);
}

function maskAfter({ lead, kind: fixedKind, keepsUser }: Announcement, text: string): string {
  const reader = new ValueReader(text);
  let masked = "";
  let copied = 0;
  lead.lastIndex = 0;
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    const name = fixedKind ?? nameEndingIn(match, text);
    const kind = fixedKind ?? secretKindOf(name);
    // `--- PASS: TestName` is a test runner's line.
    if (!kind || (name === "PASS" && match[0].includes(":"))) continue;
    const isSetting = /^[\w.-]+: +$/.test(match[0]) && /(?:^|\n)[ \t-]*[\w.-]*$/.test(lineBefore(match, text));
    const span = reader.valueAt(lead.lastIndex, isSetting && kind === "password");
    if (keepsUser) span.start += text.slice(span.start, span.end).indexOf(":") + 1;
    const afterJsonKey = /^[^"']*"\s*:/.test(match[0]) && !span.quoted && text[span.start - 1] !== '"';
    const value = valueIn(text, span, afterJsonKey);
    lead.lastIndex = Math.max(lead.lastIndex, span.start + value.length);
    if (kind === "authorization" && /^[\w-]+ (?:\[REDACTED:|\$)/.test(text.slice(span.start, span.start + 32)))
      continue;
    if (holdsNoSecret(value, name) || (!span.quoted && isCode(value, text[span.end]))) continue;
    // A bare mask in place of a JSON number would leave the text unparsable.
    const quote = afterJsonKey && /^-?[\d.]+$/.test(value) ? (match[0].includes("\\") ? '\\"' : '"') : "";
    masked += text.slice(copied, span.start) + quote + maskFor(value, kind) + quote;
    copied = span.start + value.length;
  }
  return masked + text.slice(copied);
}

const lineBefore = ({ index }: RegExpExecArray, text: string): string => text.slice(Math.max(0, index - 80), index);

function nameEndingIn(match: RegExpExecArray, text: string): string {
  let start = match.index;
  while (start > match.index - 48 && /[\w.-]/.test(text[start - 1] ?? "")) start--;
  return text.slice(start, match.index) + match[1];
}

/** The value without the punctuation of the list or object around it. */
function valueIn(text: string, { start, end, quoted }: Span, afterJsonKey: boolean): string {
  const value = text.slice(start, end);
  if (quoted) return value;
  if (afterJsonKey) return /^(?:\[REDACTED:[a-z-]+\]|[^,}\]]*)/.exec(value)?.[0] ?? "";
  const kept = value.includes("{") ? /^,$/ : /^[,}]$/;
  let length = value.length;
  while (kept.test(value[length - 1] ?? "")) length--;
  return value.slice(0, length);
}

/** A call, or the start of a list or object, whose members are looked at on their own. */
function isCode(value: string, next: string | undefined): boolean {
  return /^[[{]+$/.test(value) || (next === "(" && /^[A-Za-z_.]+$/.test(value));
}
