import { printedPaths } from "./printed-paths.ts";
import { commandIn, directoryAfter, outputOf, type Script, UNKNOWN } from "./script.ts";

/** Cmdlets and aliases under the name of the Unix program that does the same, so that one set of rules serves both. */
const UNIX_NAMES: Record<string, string> = {
  cd: "set-location sl chdir push-location",
  rm: "remove-item ri del erase rd rmdir",
  mv: "move-item mi move rename-item ren rni",
  cp: "copy-item cpi copy",
  tee: "set-content add-content clear-content out-file tee-object new-item ni ac clc",
  cat: "get-content gc type",
  ls: "get-childitem gci dir get-item gi test-path resolve-path split-path join-path get-filehash get-location gl",
  grep: "select-string sls findstr",
  echo: "write-output write-host write",
  wc: "measure-object measure select-object select sort-object sort group-object group out-string out-null format-table ft format-list fl convertfrom-json convertto-json get-date get-command gcm get-process",
  eval: "invoke-expression iex",
  mkfs: "format-volume format clear-disk",
};

// In order: a comment, a separator, a redirection, a word. A string that is never closed runs to the end.
const TOKEN =
  /(<#[\s\S]*?(?:#>|$)|#.*|`\r?\n)|(&&|\|\||[;|\r\n(){}&])|([\d*]?>>?(?:&\d)?)|((?:@'[\s\S]*?(?:\n'@|$)|@"[\s\S]*?(?:\n"@|$)|'[^']*'?|"(?:[^"`]|`[\s\S])*"?|\$\{[\w:]+\}|`.|[^\s;|(){}&>'",`])+)/g;
const PIECE = /^@'([\s\S]*)\n'@$|^@"([\s\S]*)\n"@$|'([^']*)'|"((?:[^"`]|`[\s\S])*)"|([^'"]+)/g;

/**
 * Reads the plain part of PowerShell: commands, pipes, strings and redirections. Commands inside blocks and
 * brackets are found too, for the hard rules, but anything of that kind leaves doubt.
 */
export function parsePowerShell(text: string, directory: string): Script {
  const script: Script = { commands: [], codeEnd: 0 };
  // PowerShell takes typographic quotes and dashes for plain ones.
  const plain = text
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201e]/g, '"')
    .replace(/[\u2013-\u2015]/g, "-");
  let command = commandIn(directory, false);
  let redirecting = false;

  const finish = (separator: string): void => {
    if (command.words.length + command.writes.length === 0) return;
    const name = command.words[0]?.toLowerCase() ?? "";
    const unixName = Object.keys(UNIX_NAMES).find(
      (key) => !name.includes(" ") && ` ${UNIX_NAMES[key]} `.includes(` ${name} `),
    );
    command.words = command.words.map((word, index) => (index === 0 ? (unixName ?? name) : word));
    command.words = command.words.map((word) => (/^-whatif(?::\$?true)?$/i.test(word) ? "--help" : word));
    if (command.words[0] === "rm") command.words = [...command.words.map(asRmArgument), ...(command.pipedPaths ?? [])];
    command.statusHidden = separator !== "&&";
    script.commands.push(command);
    const input = separator === "|" ? outputOf(command) : undefined;
    const pipedPaths = separator === "|" ? printedPaths(command) : undefined;
    command = { ...commandIn(directoryAfter(command), false), input, pipedPaths, piped: separator === "|" };
  };

  for (const match of plain.matchAll(TOKEN)) {
    const [token, comment, separator, redirect] = match;
    if (comment) continue;
    if (token.trim()) script.codeEnd = match.index + token.length;
    if (separator) {
      if (/^[(){}&]$/.test(separator)) script.doubt ??= "it holds a PowerShell expression or block";
      finish(separator);
    } else if (redirect) redirecting = !redirect.includes("&");
    else if (redirecting) {
      if (!/^\$null$/i.test(token)) command.writes.push(unquote(token));
      redirecting = false;
    } else {
      const word = unquote(token);
      if (/["']/.test(token.replace(PIECE, ""))) script.doubt ??= "it holds a string that is never closed";
      if (word.includes(UNKNOWN) || /^[@[]|^--%/.test(token))
        script.doubt ??= "it holds a PowerShell expression or variable";
      if (/^(?:-\w+:)?(?:env|variable|cert|hk[a-z]{2}):/i.test(word)) script.doubt ??= `it reads ${word}`;
      // A string on its own is an expression that prints itself.
      if (
        command.words.length === 0 &&
        /^@?["']/.test(token) &&
        !/&\s*$/.test(plain.slice(Math.max(0, match.index - 4), match.index))
      ) {
        command.words.push("echo");
      }
      command.words.push(word);
      if (/[*?]/.test(word)) command.globs.push(word);
    }
  }
  finish("");
  const last = script.commands.at(-1);
  if (last) last.statusHidden = false;
  return script;
}

function asRmArgument(word: string): string {
  if (/^(?:-r(?:ec?u?r?s?e?|f)?(?::.*)?|-fr|\/s)$/i.test(word)) return "-r";
  if (word === "--help") return word;
  if (/^-(?:literal)?path:/i.test(word)) return word.slice(word.indexOf(":") + 1);
  return /^(?:-|\/[a-z]$)/i.test(word) ? "-f" : word;
}

function unquote(token: string): string {
  return token.replace(PIECE, (_, hereLiteral, hereText, literal, quoted, bare) => {
    return (
      hereLiteral ??
      literal ??
      (hereText ?? quoted ?? bare)
        .replace(/^(?:\$\{?(?:home|env:(?:userprofile|home))\b\}?|%userprofile%)/i, "~")
        .replace(/^(?:\$\{?env:(?:system|home)drive\b\}?|%systemdrive%)/i, "C:")
        .replace(/^(?:\$\{?env:(?:systemroot|windir)\b\}?|%(?:systemroot|windir)%)/i, "C:/Windows")
        .replace(/^\$pwd\b/i, ".")
        .replace(/`([\s\S])|\$[\w:{(?]+/g, (_: string, escaped?: string) => escaped ?? UNKNOWN)
    );
  });
}
