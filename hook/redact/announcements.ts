import { SECRET_WORD } from "./secret-names.ts";

/** Text that announces a secret: the value starts where `lead` ends. */
export interface Announcement {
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

export const ANNOUNCEMENTS: readonly Announcement[] = [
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
  { hint: /SecureString/, lead: /ConvertTo-SecureString +(?:-String +)?(?!-)/g, kind: "password" },
  { hint: /redis-cli/, lead: /\bredis-cli\b[^\n;&|]{0,200}? -a +/g, kind: "password" },
];

/** Places where a value runs past the point at which a shell word would end. Groups: the lead, the name, the value. */
export const LONG_VALUES: readonly { hint: RegExp; pattern: RegExp }[] = [
  {
    hint: /["'][A-Z]\w{0,80}=/,
    pattern: /((?:-e|--env|--build-arg|export) ["']([A-Z][A-Z\d_]{0,80})=)([^"'`$;\n]{1,500})(?=["'])/g,
  },
  { hint: /: [|>]/, pattern: /^([ -]{0,80}([\w.-]{1,80}): [|>][+-]?\r?\n +)([^\s;&|`$]{1,4096})$/gm },
  { hint: /= `/, pattern: /\b((?:const|let|var) (\w{1,80}) = `)([^`$\n]{1,4096})(?=`)/g },
];
