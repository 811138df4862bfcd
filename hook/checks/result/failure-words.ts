const PASSING_LINE = /^[ \t]{0,40}(?:[✓✔√]|ok\b|PASS\b|--- PASS|# Subtest:).*|^.{0,300}(?:\.\.\. ok| PASSED\b.*)$/gm;
const NOTHING_WRONG =
  /\b(?:0|no|zero|without) (?:\w+ )?(?:errors?|fail\w*)|\b(?:errors?|fail\w{0,5})[:= ]{1,8}0\b(?![.x])/gi;

const WORDS = [
  "errors?|err!|fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|exception|traceback|aborted|killed",
  "denied|refused|rejected|unauthorized|forbidden|timed out|not found|no such|cannot|could not|couldn't|unable to",
  "not ok|segmentation fault|core dumped|not recognized|exit (?:code|status):? [1-9]\\d*|merge conflict",
  "HTTP/[\\d.]{1,3} [45]\\d\\d",
];
/** Not as part of a file's or an option's name, such as `errors.ts` or `--fail-fast`. */
const ANY_WORD = new RegExp(`(?<![\\w/.-])(?:${WORDS.join("|")})(?![\\w/-]|\\.\\w)`, "i");
const NAMES_AND_MARKS = /[a-z](?:Error|Exception):|\bE(?:NOENT|ACCES|CONN[A-Z]+|TIMEDOUT|ADDRINUSE)\b|[✗✘✖❌]/;

const COUNTED =
  /\b[1-9]\d* (?:\w+ )?(?:errors?|failed|failing|failures?)\b|\b(?:errors|failed|failures|fail)[:= ]{1,8}[1-9]/i;
const BY_RUNNER =
  /^[ \t]{0,40}(?:(?:--- )?FAIL|BUILD FAIL|not ok\b|Traceback \(|npm (?:ERR!|error)|panic:|ELIFECYCLE |ERR_PNPM)|\berror(?: TS|\[E)\d/m;
/** Compilers and linters that give no count. Not indented, as what a passing test logs often is. */
const BY_COMPILER =
  /^(?:[^\s:]{1,300}(?:\.go:\d+:\d+: (?!warning)|:\d+(?::\d+)?: (?:fatal )?error: )|g?make(?:\[\d+\])?: \*\*\* |error(?:: could not compile| Command failed| during build)|Failed to compile|[1-9]\d* issues?:$)/m;

const isAnnounced = (output: string): boolean => BY_RUNNER.test(output) || BY_COMPILER.test(output);

const withoutGoodNews = (output: string): string => output.replace(PASSING_LINE, "").replace(NOTHING_WRONG, "");

/** Whether output uses any word of failure, besides "0 errors" and the names of tests that passed. */
export function mentionsFailure(output: string): boolean {
  const rest = withoutGoodNews(output);
  return ANY_WORD.test(rest) || NAMES_AND_MARKS.test(rest) || isAnnounced(rest);
}

/** The narrower test for a check that exited with 0, since passing suites are full of words such as "error". */
export function announcesFailure(output: string): boolean {
  const rest = withoutGoodNews(output);
  return COUNTED.test(rest) || isAnnounced(rest);
}
