import { keyNamesOnly, WITHHELD } from "./key-names.ts";
import { holdsNoSecret } from "./secret-names.ts";

/** A program that takes its code on the command line, or in a here-document. */
export const TAKES_CODE = /(?:^|[\s/(])(?:python[\d.]*|node|deno|bun|tsx|ruby|perl|php|g?awk|[jy]q)(?=\s|$)/;

/** A string in such code. Within the shell's double quotes, its own may be escaped. */
const LITERAL = /("""|'''|\\"|["'`])((?:\\(?!")[\s\S]|(?!\1)[^\\]|(?!\1)\\"){0,8000}?)\1/g;
const WRITES = /write|append|put_contents|set_key|dump\(|open\b[^\n]{0,200}["'][wax>]/i;
/** A file that is opened or given a name, unlike one that the code's text merely mentions. */
const TARGET =
  /(?:(?:open|Path|join|write\w{0,12}|append\w{0,12}|put_contents|set_key)\((?:[^()\n]{1,80}, ?)??|\w ?= ?|\/ )\\?["'`]([^\s"'`\\]{1,400})\\?["'`]/gi;
const MODE = /^(?:[rwax][bt+]{0,2}|>>?|utf-?8|(?:\\+[nr])*|\W{0,3})$/i;
/** What the code loads, runs or removes is what the gate must judge. */
const ACTED_ON =
  /(?:require|import|from|system|exec\w{0,8}|eval|spawn\w{0,4}|popen|run|call|rm\w{0,7}|remove|unlink\w{0,4})[( ]\[?$/i;
const RUNS_COMMANDS = /system|exec|eval|spawn|popen|subprocess|child_process/i;
/** Perl's, without the flag that runs the replacement as code. */
const SUBSTITUTION = /^s([/|#@,]).*\1.*\1[gim]*$/;
const ADDRESS = /^https?:\/\/[^\s@?]*$/;

export function writesSecretFile(code: string, isSecret: (path: string) => boolean): boolean {
  // A bare word such as 'token' is a file's name only where it is opened.
  const isFile = (whole: string, path: string): boolean => /[./]/.test(path) || whole.includes("(");
  return (
    WRITES.test(code) && [...code.matchAll(TARGET)].some(([whole, path = ""]) => isFile(whole, path) && isSecret(path))
  );
}

/** Code that writes a file of secrets, with only the key names left of the strings that it may write there. */
export function withoutStrings(code: string, isSecret: (path: string) => boolean): string {
  if (SUBSTITUTION.test(code)) return WITHHELD;
  const runsCommands = RUNS_COMMANDS.test(code);
  return code.replace(LITERAL, (whole, quote: string, text: string, at: number) => {
    const isCommand = runsCommands && (/^(?:[\w./-]+ +[^\s=]|-\w)/.test(text) || text.includes("|"));
    const isPlace =
      holdsNoSecret(text, "") || ADDRESS.test(text) || (/^[\w./~-]+$/.test(text) && /\./.test(text) && isSecret(text));
    const isActedOn = isCommand || /\$\(|`/.test(text) || ACTED_ON.test(code.slice(Math.max(0, at - 20), at));
    const isReduced = /^(?:(?:[\w.-]+=)?\[(?:withheld|REDACTED:[a-z-]+)\](?:\\n)?)+$/.test(text);
    if (isPlace || isActedOn || isReduced || MODE.test(text) || (quote === "`" && !text.includes("="))) return whole;
    return quote + (keyNamesOnly(text.replace(/\\+n/g, "\n")) || WITHHELD).replaceAll("\n", "\\n") + quote;
  });
}
