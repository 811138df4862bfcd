import { isSecretFile } from "../rules/sensitive-paths.ts";
import { maskFor } from "./found-values.ts";
import { TAKES_CODE, withoutStrings, writesSecretFile } from "./inline-programs.ts";
import { keyNamesOnly, WITHHELD } from "./key-names.ts";
import { holdsNoSecret } from "./secret-names.ts";
import { type Pipeline, pipelinesIn, type Spelled, unquoted } from "./shell-spans.ts";

/** A command that keeps what it is given as a secret. */
const STORE =
  /(?:\b|-)(?:secrets?|keyring|keyvault secret)[ :](?:versions )?(?:set|put|add|create|update|bulk)\b|\b(?:put-parameter|(?:create|update)-secret|put-secret(?:-value)?|(?:vault|bao) (?:kv (?:put|patch)|write)|(?:vercel|netlify|convex) env[ :](?:add|set|update)|heroku config:set|(?:glab variable|railway variables) (?:--)?set|(?:go)?pass insert|secret-tool store|add-(?:generic|internet)-password|op item (?:create|edit)|encrypt_string|config set --secret|Set-Secret|dotenvx? set)\b/;
/** A command that reads a password from its input. */
const READER =
  /--(?:password-stdin|with-token|passphrase-fd|stdinpass)|\bsudo -S|\b(?:ch|smb)passwd\b|\bpasswd --stdin|\b(?:vault|op|az|docker) (?:login|signin)\b|\bkinit\b/;
/** Part of each of those commands, and quicker to look for. */
const HANDING_HINT =
  /[sS]ecret|pass|login|token|vault|bao |env[x :]|config:|variable|put-|keyring|signin|sudo -S|kinit|op item/;
/** A redirection with its file, or a program that takes files to write among its arguments. */
const WRITE =
  />\|? {0,8}(?!&|\/dev\/)("[^"\n]{1,400}"|'[^'\n]{1,400}'|[^\s;|&<>()]{1,400})|\btee | of=|\b(?:sed|perl|yq) (?:[\w-]+ )?-(?:p?i|-in)|-Content |Out-File /g;
const VALUE_FLAG = /^(?:-[bvw]|--(?:body|value|data|secret(?:-string|-binary)?|string-value|from-literal)|-Secret)$/;
const PRINTER = /^(?:echo|printf|Write-Output)$/;
/** What one of these is fed is a program, and the gate must see it. */
const INTERPRETER = /^(?:\w{0,2}sh|python[\d.]*|node|ruby|perl|xargs|psql|mysql|sqlite3)$/;
const QUOTED = /^((?:[\w.-]{1,80}=|@)?(["']))([\s\S]*)(\2@?)$/;
const SUBSTITUTION = /\$\([^\n]{0,500}\)|`[^`\n]{1,500}`/g;
const ASSIGNMENT = /(?<![^\s;&(])(\w{1,80})=["']?([^\s"';&|]{1,400})/g;
const MAX_NESTING = 2;

type Edit = Spelled & { replacement: string };

/** Masks what shell text hands to a secret store, and keeps only the key names of what it writes to a file of secrets. */
export function maskHandedValues(text: string): string {
  return withoutHanded(text, isSecretFile);
}

/** Most text is never split into words. */
function mayHand(text: string, isSecret: (path: string) => boolean): boolean {
  if (HANDING_HINT.test(text) && (STORE.test(text) || READER.test(text))) return true;
  if (TAKES_CODE.test(text) && writesSecretFile(text, isSecret)) return true;
  for (const [, file] of text.matchAll(WRITE)) if (file === undefined || isSecret(unquoted(file))) return true;
  return false;
}

/** A file's name may stand in a variable that the same text sets. */
function assignedIn(text: string): (path: string) => string {
  let values: Map<string | undefined, string | undefined> | undefined;
  return (path) =>
    path.replace(/\$\{?(\w+)\}?/g, (whole, name) => {
      values ??= new Map([...text.matchAll(ASSIGNMENT)].map(([, variable, value]) => [variable, value]));
      return values.get(name) ?? whole;
    });
}

export function withoutHanded(text: string, isSecretPath: (path: string) => boolean, depth = 0): string {
  const expanded = assignedIn(text);
  const isSecret = (path: string): boolean => isSecretPath(expanded(path));
  if (!mayHand(text, isSecret)) return text;
  const edits = pipelinesIn(text).flatMap((pipeline) => editsOf(pipeline, isSecret, depth));
  let masked = "";
  let copied = 0;
  for (const { start, text: spelled, replacement } of edits.sort((a, b) => a.start - b.start)) {
    if (start < copied) continue;
    masked += text.slice(copied, start) + replacement;
    copied = start + spelled.length;
  }
  return masked + text.slice(copied);
}

function editsOf({ commands, documents }: Pipeline, isSecret: (path: string) => boolean, depth: number): Edit[] {
  const lineOf = (words: Spelled[]): string => words.map(({ text }) => (/\s/.test(text) ? "_" : text)).join(" ");
  const stores = commands.filter((words) => STORE.test(lineOf(words.slice(0, 8))));
  const isData = !commands.some(([program]) => INTERPRETER.test(program?.text ?? ""));
  const isRead = isData && (stores.length > 0 || commands.some((words) => READER.test(lineOf(words))));
  const hasSecretTarget = commands.flatMap(writtenBy).some(({ text }) => isSecret(unquoted(text).replace(/^of=/, "")));
  const isWritten = isData && !isRead && hasSecretTarget;
  const programs = commands.filter((words) => TAKES_CODE.test(lineOf(words)));
  const code = programs.length > 0 ? [...programs.flat().filter(({ text }) => /^["']/.test(text)), ...documents] : [];
  const writers = code.filter(({ text }) => hasSecretTarget || writesSecretFile(text, isSecret));
  // A script that prints to the file is what the gate must judge.
  const bodies =
    isRead || commands.some((words) => words.some(({ text }) => /^(?:cat|tee)$/.test(text))) ? documents : [];
  const hide = isRead ? asSecret : asKeyNames;
  const handed = isRead || isWritten ? [...commands.flatMap(spelledInput), ...stores.flatMap(storedBy)] : [];
  const nested = depth < MAX_NESTING ? [...commands.flat(), ...documents].filter(({ text }) => text.includes(" ")) : [];
  return [
    ...handed.map((word) => inQuotes(word, (value) => hide(value.replaceAll("\\n", "\n")).replaceAll("\n", "\\n"))),
    ...(isRead || isWritten ? bodies : []).map((body) => ({ ...body, replacement: hide(body.text) })),
    ...writers.map((word) => inQuotes(word, (program) => withoutStrings(program, isSecret))),
    ...nested.map((word) => inScript(word, (script) => withoutHanded(script, isSecret, depth + 1))),
  ];
}

function inQuotes(word: Spelled, change: (value: string) => string): Edit {
  const [, lead = "", , value = word.text, end = ""] = QUOTED.exec(word.text) ?? [];
  return { ...word, replacement: lead + change(value) + end };
}

/** The script in a quoted word, a substitution or a here-document. */
function inScript(word: Spelled, change: (script: string) => string): Edit {
  const [, lead, script = "", end = ""] = /^([^\s"'`(]{0,80}(?:\$\(|`))([\s\S]*)([)`])$/.exec(word.text) ?? [];
  return lead ? { ...word, replacement: lead + change(script) + end } : inQuotes(word, change);
}

/** A substitution runs, so no mask may cover it. */
function asSecret(value: string): string {
  if (holdsNoSecret(value, "") || /^(?:-|@[\w./~-]+\.\w+|(?:%s[\s:]?)+)$/.test(value)) return value;
  const commands = value.match(SUBSTITUTION)?.join("") ?? "";
  if (commands === value) return value;
  const [, name = "", secret = value] =
    /^([A-Za-z_][A-Za-z_.-]{0,79}=|[A-Z][A-Z\d_]{0,79}=)([^=\n].*)$/.exec(value) ?? [];
  return holdsNoSecret(secret, "") || secret === commands ? value : name + maskFor(secret, "secret") + commands;
}

function asKeyNames(value: string): string {
  if (/^\$\{?\w+\}?$/.test(value)) return value;
  const commands = value.match(SUBSTITUTION) ?? [];
  // Masking goes on to name the kind of `PASSWORD=[withheld]`, and that must last.
  if (/^(?:(?:[\w.-]+=)?\[(?:withheld|REDACTED:[a-z-]+)\]\n?)*$/.test(value.replace(SUBSTITUTION, ""))) return value;
  return (keyNamesOnly(value) || WITHHELD) + commands.join("");
}

function writtenBy(words: Spelled[]): Spelled[] {
  const writer = words.findIndex(({ text }) => /^(?:tee|(?:Set|Add)-Content|Out-File|-p?i\S*|--in-?place)$/.test(text));
  const takesFiles =
    writer >= 0 && (!words[writer]?.text.startsWith("-") || words.some(({ text }) => /^(?:sed|perl|yq)$/.test(text)));
  return words.filter(
    ({ text }, index) =>
      text.startsWith("of=") ||
      /^>/.test(words[index - 1]?.text ?? "") ||
      (takesFiles && index > writer && !/^["']?s\W.*\W.*\W/.test(text)),
  );
}

/** What a command prints or is fed, where the line spells it out. */
function spelledInput(words: Spelled[]): Spelled[] {
  const printer = words.findIndex(({ text }) => PRINTER.test(text));
  const isSed = words.some(({ text }) => text === "sed");
  return words.filter(({ text }, index) => {
    const previous = words[index - 1]?.text ?? "";
    if (previous === "<<<" || previous === "-Value" || (index === 0 && /^@?["']/.test(text) && words.length === 1))
      return true;
    if (isSed) return /^["']?s([/|#@,]).*\1.*\1/.test(text);
    const isRedirection = /^[<>]/.test(text) || /^[<>]/.test(previous) || /^\d$/.test(text);
    return printer >= 0 && index > printer && !isRedirection && !/^-[neE]+$/.test(text);
  });
}

/** The values among a store's arguments: after a flag, in `NAME=value`, or as the word that follows the name. */
function storedBy(words: Spelled[]): Spelled[] {
  const verb = words.findIndex(({ text }) => /^(?:(?:env|secrets?):)?set$|^Set-Secret$/.test(text));
  const takesPair =
    verb >= 0 && !words.some(({ text }) => text === "keyring") && !/^-|=/.test(words[verb + 1]?.text ?? "");
  return words.flatMap((word, index) => {
    if (words[index - 1]?.text === "encrypt_string" || words[index - 2]?.text === "--secret")
      return word.text.startsWith("-") ? [] : [word];
    const flag = /^(--[\w-]+|-[a-z](?=.))=?(?<!^--[\w-]*)/.exec(word.text);
    if (flag)
      return VALUE_FLAG.test(flag[1] ?? "")
        ? [{ start: word.start + flag[0].length, text: word.text.slice(flag[0].length) }]
        : [];
    if (/^(?:[-<>]|\d$)/.test(word.text)) return [];
    const previous = words[index - 1]?.text ?? "";
    const isSetting =
      index > 1 && !/^--(?:tags?|labels?|from-file)$/.test(previous) && /^["']?[\w.[\]-]+=./.test(word.text);
    return VALUE_FLAG.test(previous) || isSetting || (takesPair && index === verb + 2) ? [word] : [];
  });
}
