import { maskSecrets } from "../../hook/redact/mask.ts";
import { maskOf } from "../../hook/redact/token-shapes.ts";
import { anyOf } from "../output/any-of.ts";
import { HOME_FOLDER } from "./account-names.ts";

/** Real commands are cut to 300 characters when they are logged. */
const LONGEST = 2000;

const MARKER = /\s*#[ \t]*jev:intended\b.*/gis;
const HEREDOC = /(?<!<)(<<-?[ \t]*\\?(['"]?)([A-Za-z_][\w.-]*)\2)(?:(.*\n)([\s\S]*?)(\n\t*\3(?=\s|\)|$)|$)|.*)/g;
const HERE_STRING = /(@(['"])\r?\n)([\s\S]*?)(\n\2@|$)/g;
/** The words of an `echo` or `printf` that go into a file, directly or through `tee`. */
const WRITTEN_WORDS =
  /(?<=(?:^|[\s;&|(])(?:echo|printf)[ \t])(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^"'\\;&|<>\n])+?(?=[ \t]*(?:(?<!\s2)>>?(?![>&]|\s*\/dev\/)|\|\s*(?:sudo\s+)?tee\b))/gs;
const CUT_MARK = /…( \[truncated\])?$/;

const WINDOWS_HOME = /\b[A-Z]:[\\/]+Users[\\/]+(?:[^\\/"'\s]+ ){1,2}[^\\/"'\s:]+(?=[\\/"'])/gi;
const HOME = new RegExp(String.raw`(\b[A-Za-z]:|/mnt/\w|[\w.-])?${HOME_FOLDER}`, "gu");
const OTHER_HOME = /(?<![^\s"'=:])(?:~[A-Za-z_][\w.-]*|\/root(?![\w.-]))/g;
/** Claude Code names a project's folder after its path. */
const HOME_IN_SLUG = /(?<=(?:\/|[A-Z]-)-(?:Users|home)-)[^\s/-]+/g;
const EMAIL =
  /(?<![\p{L}\p{N}._%+-])(?!git@)[\p{L}\p{N}._%+-]+(?:@|%40)[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*\.\p{L}{2,}/gu;
const LOGIN = /(?<=\b(?:ssh|scp|sftp|rsync|mosh)\s(?:[^\n;|&]*\s)?["']?|:\/\/)(?!git@)[\w.-]+(?=@|:\[REDACTED)/g;

/** What would make a token, and a password in a URL, whole again. Neither makes a plain word look random. */
const ENDINGS = [`${"Z".repeat(39)}1`, "@host"];

const ACCOUNT = maskOf("account");

/** Gives the function that makes a command fit for a bug report. `accounts` are masked wherever they are a word. */
export function commandMasker(accounts: readonly string[]): (command: string) => string {
  const mask = textMasker(accounts);
  return (command) => mask(withoutContents(command.length > LONGEST ? `${command.slice(0, LONGEST)}…` : command));
}

/** Gives the function that masks secrets and people in any text. */
export function textMasker(accounts: readonly string[]): (text: string) => string {
  const names = new RegExp(String.raw`(\[REDACTED:[a-z-]+\])|(?<!\p{L})(?:${anyOf(accounts)})(?!\p{L})`, "giu");
  return (text) =>
    withoutPeople(withoutSecrets(text.toWellFormed().normalize())).replace(names, (_, mask) => mask ?? ACCOUNT);
}

/** A marker quotes the user, and a here-document is most often a file's content. `standIn` gives what replaces that. */
export function withoutContents(command: string, standIn = (_content: string): string => maskOf("content")): string {
  return command
    .replace(HEREDOC, (whole, opening, _quote, _word, restOfLine, content, closing) => {
      if (restOfLine !== undefined) return `${opening}${restOfLine}${standIn(content)}${closing}`;
      // Some logs fold a command onto one line, so the content may follow here.
      return whole === opening ? whole : `${opening} ${standIn(whole.slice(opening.length))}`;
    })
    .replace(HERE_STRING, (_, opening, _quote, content, closing) => `${opening}${standIn(content)}${closing}`)
    .replace(MARKER, "")
    .replace(WRITTEN_WORDS, (content) => standIn(content));
}

/** Other tools cut a command before anything is masked, and half a secret may have lost its shape. */
function withoutSecrets(command: string): string {
  const cut = CUT_MARK.exec(command);
  if (cut) return maskSecrets(command.slice(0, cut.index)).replace(/(?<!\S)\S*$/, "…");
  // Not every tool marks the cut. So the last word is masked if any ending would make it a secret.
  const masked = maskSecrets(command);
  if (/:\d{1,5}$|\]$|\]@\S*$/.test(masked)) return masked;
  for (const ending of ENDINGS) {
    const whole = maskSecrets(masked + ending);
    if (whole !== masked + ending) return whole.endsWith(ending) ? whole.slice(0, -ending.length) : whole;
  }
  return masked;
}

function withoutPeople(command: string): string {
  return command
    .replace(WINDOWS_HOME, "~")
    .replace(HOME, (path, before: string | undefined, name: string) =>
      before?.length === 1 ? path.slice(0, -name.length) + ACCOUNT : "~",
    )
    .replace(OTHER_HOME, "~")
    .replace(HOME_IN_SLUG, ACCOUNT)
    .replace(EMAIL, maskOf("email"))
    .replace(LOGIN, ACCOUNT);
}
