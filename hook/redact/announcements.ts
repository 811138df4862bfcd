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
const NAME = String.raw`((?:${SECRET_WORD})[\w.-]{0,48})`;
const NAMED = new RegExp(SECRET_WORD, "i");

function passwordOption(programs: string, option: string): Announcement {
  const lead = new RegExp(String.raw`\b(?:${programs})(?= )[^\n;&|]{0,200}? ${option}`, "g");
  return { hint: new RegExp(`(?:${programs}) `), lead, kind: "password" };
}

/** Only a setting that starts its line counts: elsewhere the quote may close a string, with commands after it. */
function quotedLines(quote: string): { hint: RegExp; pattern: RegExp } {
  const edge = `${quote}(?:${quote}{2})?`;
  const lead = String.raw`^([ \t-]{0,80}(?:export )?(\w[\w.-]{0,79})(?: ?= ?|: )${edge})`;
  const value = String.raw`((?=[^${quote}\n]*\n)(?:[^${quote}\x60$]|\$(?!\()){1,8192})`;
  return {
    hint: new RegExp(`[=:] ?${quote}[^${quote}\\n]*\\n|${quote}{3}`),
    pattern: new RegExp(String.raw`${lead}${value}(?<![ =])(?=${edge}(?:[\s;,]|$))`, "gm"),
  };
}

export const announcements = (): readonly Announcement[] => [
  {
    hint: /authori[sz]ation/i,
    lead: new RegExp(`authori[sz]ation(?:${QUOTE})?\\]?[ \\t]*[:=,][ \\t]*(?:${QUOTE})?${SCHEME}`, "gi"),
    kind: "authorization",
  },
  {
    // The name and the value as two settings, as in Kubernetes, ECS and XML configuration.
    hint: /value/i,
    lead: new RegExp(String.raw`${NAME}(?:${QUOTE},?|\r?\n)\s{0,40}(?:${QUOTE})?value(?:${QUOTE})? ?[:=] ?`, "gi"),
  },
  {
    hint: /["'], ?["']/,
    lead: /\b(?:set\w{0,30}|define|getenv|environ\.get|put\w{0,30})\(["']([\w.-]{1,80})["'], ?(?=["'])/gi,
  },
  { hint: /env\./, lead: /\benv\.(\w{1,80}) ?(?:\|\||\?\?) ?(?=["'])/g },
  { hint: /create secret/, lead: /--from-literal[= ][\w.-]{1,80}=/g, kind: "secret" },
  { hint: /\(["']/, lead: /\b((?:set|with)\w{0,30}(?:Password|Secret|Token|ApiKey))\((?=["'])/g },
  { hint: /":\s*\n/, lead: /"([\w.-]{1,80})":[ \r]*\n[ \t]*(?=")/g },
  {
    // YAML, with the value alone on the next line.
    hint: /: *\r?\n /,
    lead: /^[ -]{0,80}(\w[\w.-]{0,79}): {0,8}\r?\n +(?=(?:"[^"\n]*"|'[^'\n]*'|[^\s[{#-]\S*(?<!:))(?: +#.*| *)$)/gm,
  },
  {
    // A user and a password as a pair, as HTTP clients take them.
    hint: /[aA]uth ?[=:(]/,
    lead: /(?:\bauth ?[=:] ?[([]|(?:Basic|Digest|Proxy)Auth\()\s{0,40}[^\s,()]{1,200},\s{0,40}(?=\\?["'])/g,
    kind: "password",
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
      String.raw`${NAME}(?:${QUOTE}\]?)?(?:=(?![=>~])|[ \t]{1,40}(?:=>|[:?]?=(?![=~]))[ \t]*|:=[ \t]*|(?:: ?&?(?:string|str) ?=|[ \t]?:(?![:/]))[ \t]*)`,
      "gi",
    ),
  },
  {
    hint: NAMED,
    lead: /(?<![\w-])(?!--?(?:no|ask|with|use|show|list|gen)-)(--?[\w-]{0,40}(?:key|token|secret|pass|passw(?:or)?d|passphrase|pwd|credentials?|secret-(?:string|value))|--auth)[ \t]+(?:\\\r?\n[ \t]*)?(?![-\\])/gi,
  },
  {
    hint: /\bset|config|ENV |#define/,
    lead: /(?:\b(?:(?:config|configure|secrets?|env)[ :]set|git config(?: --\w+)?|setx|setenv|set -[a-z]*x[a-z]*)|^ENV|#define) +["']?([^\s"']{0,80}(?:key|token|secret|password))["']? +(?:(?:-b|--body) +)?(?![-=])/gim,
  },
  {
    hint: /password|identified/i,
    lead: /\b(?:identified(?: with \w+)? by|(?:with|encrypted|login|(?:user|role) \S{1,80}) password) +(?=\\?["'])|\b(?:login +\S{1,80}|mysqladmin\b[^\n;&|]{0,200}?)\s{1,20}password +/gi,
    kind: "password",
  },
  // On its own, `PWD` is the shell's directory, and a path is never masked.
  { hint: /pwd ?=/i, lead: /(?<![\w$])pwd ?= ?(?![=$])/gi, kind: "password" },
  {
    // Typed into a page by a script.
    hint: /fill|type|send_?[kK]eys/,
    lead: /(?:\b(?:fill|type)\((["'])[^\n,]{0,80}?pass(?:word|wd)[^\n,]{0,40}\1, ?|pass(?:word|wd)[^\n()]{0,40}\)\.(?:fill|type|send_?keys)\()(?=["'][^\n,]{0,200}["']\))/gi,
    kind: "password",
  },
  { hint: /\.value ?=/, lead: /pass(?:word|wd)[^\n()]{0,40}\)\.value ?= ?(?=["'])/gi, kind: "password" },
  {
    hint: /net user |rabbitmqctl /,
    lead: /\b(?:net user|rabbitmqctl (?:add_user|change_password)) \S{1,80} (?![/*])/g,
    kind: "password",
  },
  // A key as the user name, with no password.
  { hint: /curl/, lead: /[ \t](?:-u ?|--user[ =])(?=["']?[\w-]{8,200}:["']?(?:\s|$))/g, kind: "key" },
  { hint: /-bearer|vault|sig=/, lead: /--oauth2-bearer +|\bvault login +(?!-)|[?&]sig=/g, kind: "token" },
  {
    hint: /curl/,
    lead: /[ \t](?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])(?!\d+:\d+\s)(?=["']?[^\s:"';&|]{0,100}:(?!\/\/|["']?\s))/g,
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
  passwordOption("redis-cli", "-a +"),
  passwordOption("sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub", "-P +"),
  passwordOption("7z[az]?|rar|unrar", "-p"),
  passwordOption("keytool|jarsigner", "-(?:src|dest)?storepass +"),
  passwordOption("security", "-[pP] +"),
  passwordOption("smbclient|rpcclient", String.raw`-U ?["']?[\w.\\/-]{1,80}%`),
  passwordOption("ldap[a-z]+", "-w +"),
  passwordOption("openssl", "-[kK] +"),
  passwordOption("htpasswd", String.raw`-[a-zA-Z]*b[a-zA-Z]* (?:\S+ ){1,2}(?=\w\S*(?:$|\s[;&|>#]|\n))`),
  { ...passwordOption("https?|xh", "-a +"), keepsUser: true },
  { hint: /requirepass/, lead: /^requirepass +/gm, kind: "password" },
];

/** Places where a value runs past the point at which a shell word would end. Groups: the lead, the name, the value. */
export const longValues = (): readonly { hint: RegExp; pattern: RegExp }[] => [
  {
    hint: /["'][A-Z]\w{0,80}=/,
    pattern: /((?:-e|--env|--build-arg|export) ["']([A-Z][A-Z\d_]{0,80})=)([^"'`$;\n]{1,500})(?=["'])/g,
  },
  {
    hint: /: [|>]/,
    pattern: /^([ -]{0,80}([\w.-]{1,80}): [|>][+-]?\r?\n +)([^\s;&|`$]{1,4096}(?:\r?\n +[\w+/=.-]{1,4096}){0,200})$/gm,
  },
  quotedLines('"'),
  quotedLines("'"),
  {
    hint: /": ?\[/,
    pattern: /("([\w.-]{1,80})": ?\[\s{0,80}")((?:[^"\\\n]{1,4096}",\s{0,80}"){0,50}[^"\\\n]{1,4096})(?=")/g,
  },
  { hint: /= `/, pattern: /\b((?:const|let|var) (\w{1,80}) = `)([^`$\n]{1,4096})(?=`)/g },
];
