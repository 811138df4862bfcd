/** `psql: `, `src/a.c:3:1: ` or `bash: line 1: `: who speaks. */
const SPEAKER = String.raw`(?:[\w./\\@~[\]-]{1,200}(?::\d+){0,2}(?:\(\d+,\d+\))?: (?:line \d+: )?){0,2}`;
const TIME = String.raw`(?:\[?\d[\d/:.,TZ+ -]{6,32}\]? )?`;

/** Each is tied to the start of a line, where programs announce things. Anywhere else the same words are content. */
const ANNOUNCEMENTS = [
  String.raw`${SPEAKER}(?:[Ee]rror|ERROR|[Ff]atal(?: error)?|FATAL|panic|E)(?: ?\[\w+\]| [A-Z]*\d+(?: \(\w+\))?)?: `,
  String.raw`${TIME}\[?(?:ERROR|FATAL|CRITICAL)\]?:? +[^\s=]`,
  String.raw`(?:Uncaught |Caused by: |Exception in thread "[^"]*" )?[\w.:]*(?:Error|Exception)(?: \[\w+\])?(?:: |$)`,
  `${SPEAKER}(?:[Ff]ailed to|[Cc]ould not|[Cc]ouldn't|[Cc]annot|[Cc]an't|[Uu]nable to|[Nn]o such|No module named) `,
  `${SPEAKER}(?:[Uu]nknown|[Uu]nrecognized|[Ii]nvalid|[Ii]llegal) (?:option|flag|command|argument|subcommand)`,
  String.raw`\S+ ?: (?:.{0,200}: )?(?:(?:command )?not found|[Nn]o such file or directory|[Pp]ermission denied|Connection (?:refused|timed out)|Operation not permitted|No space left on device)(?: \(.*\))?\.?$`,
  String.raw`\S+: (?:command not found|no such file or directory|permission denied): |\S+ ?: The term .{1,200} is not recognized`,
  String.raw`Traceback \(most recent|thread '[^']*' panicked|Segmentation fault|Killed$|Aborted\b|[Ee]xit (?:code|status):? [1-9]\d*$`,
  String.raw`npm (?:ERR!|error) |error (?:Command failed|TS\d)| ?ERR_PNPM|\S*make\S*: \*\*\* |curl: \(\d+\) |\S+\.go:\d+:\d+: `,
  String.raw`(?:< | {1,4})?HTTP/[\d.]{1,3} [45]\d\d(?: [A-Za-z -]{1,40})?$`,
  String.raw`CONFLICT \(| ! \[(?:remote )?rejected\]|Error (?:from server|response from daemon)|An error occurred \(|│ Error: `,
  String.raw` {0,8}(?:(?:--- )?FAIL(?:ED)?(?::? +[^\s=]|$)|not ok\b|[✗✘✖❌] )|(?:BUILD|Build|Deploy\w*|Command) (?:FAIL|failed)`,
  String.raw`[ =]{0,80}(?:Tests?:? +)?(?:\d+ \w+, )*[1-9]\d* (?:tests? )?(?:failed|failing|failures?|errors?)(?:[,|] \d+ \w+)*(?: in [\d.]+s)?[ =.]*$`,
];
const ANNOUNCEMENT = new RegExp(`^(?:${ANNOUNCEMENTS.join("|")})`);
const GO_FAILURE = /^FAIL\t\S+(?:\t[\d.]+s| \[\w+ failed\])$/;

/** A row of a table, whose first cell may well read like an announcement. */
const ROW = /\t|[,;]\S[^,;]*[,;]\S|,\S+$|\|.*\||\S {2,}\S.* {2,}\S/;
/** Structured data after an announcement is the payload that failed, and not the news. */
const PAYLOAD = /\s*[{[]+\s*["'].*/;
const LONGEST_LINE = 1000;

/** The lines in which a program announces a failure. A setting, a row or a field with such a word in it is none. */
export function failureLines(output: string): string[] {
  return output
    .split(/[\r\n]+/)
    .filter((line) => line.length <= LONGEST_LINE)
    .map((line) => line.replace(PAYLOAD, " …").trimEnd())
    .filter((line) => GO_FAILURE.test(line) || (ANNOUNCEMENT.test(line) && !ROW.test(line.replace(/\(\d+,\d+\)/, ""))));
}
