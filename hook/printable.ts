// C0 and C1 controls, the line and paragraph separators, and the marks that change the direction of text.
const UNPRINTABLE = /[^ -~\u00a0-\u061b\u061d-\u200d\u2010-\u2027\u202f-\u2065\u206a-\uffff]/g;

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Text from a log or a user, on one line and unable to steer a terminal. Each control is spelled out, not dropped. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (control) => SHORT_ESCAPES[control] ?? `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
