const KEPT_LENGTH = 1000;
const HEREDOC = /(?<!<)<<-?[ \t]*["'\\]?([\w.-]+)/;
/** Text in which the shell sees no syntax but spaces. */
const PLAIN_RUN = /[^'"\\$`\n;&|()<>#]+/g;

/** A command without the middle of its long heredocs and long runs of plain text, so that what follows can be read. */
export function shortened(text: string): string {
  const lines = text.split("\n");
  const lastSeen = new Map(lines.map((line, at) => [line.trim(), at]));
  const kept: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    kept.push(line);
    const delimiter = HEREDOC.exec(line)?.[1];
    // Without a closing line, the brackets may as well be a shift or text in a string.
    if (delimiter === undefined || (lastSeen.get(delimiter) ?? 0) <= at) continue;
    const start = ++at;
    while (lines[at]?.trim() !== delimiter) at++;
    kept.push(`${endsOf(lines.slice(start, at).join("\n"))}\n${lines[at]}`);
  }
  return kept.join("\n").replace(PLAIN_RUN, (run) => (run.length > 2 * KEPT_LENGTH ? joinedEnds(run) : run));
}

const joinedEnds = (run: string): string => run.slice(0, KEPT_LENGTH) + run.slice(-KEPT_LENGTH);

/** Only whole lines are kept, because a part of `rm -rf /tmp/x` is another command. */
function endsOf(body: string): string {
  if (body.length <= 2 * KEPT_LENGTH) return body;
  const head = body.slice(0, KEPT_LENGTH);
  const tail = body.slice(-KEPT_LENGTH);
  return (
    head.slice(0, Math.max(0, head.lastIndexOf("\n"))) + (tail.includes("\n") ? tail.slice(tail.indexOf("\n")) : "")
  );
}
