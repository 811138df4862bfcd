import { type Announcement, announcements, longValues } from "./announcements.ts";
import { maskFor } from "./found-values.ts";
import { holdsNoSecret, secretKindOf } from "./secret-names.ts";
import { type Span, ValueReader } from "./value-reader.ts";

/** As in `KeyError: 'id'`. What follows is the reason for a failure, which the checks must see. */
const COMPLAINT = /(?:[a-z](?:Error|Exception|Warning)|[Uu]nexpected token)$/;

function maskLongValue(whole: string, lead: string, name: string, value: string): string {
  const kind = secretKindOf(name);
  return kind && !holdsNoSecret(value, name) ? lead + maskFor(value, kind) : whole;
}

/** Made on first use, since a skipped call masks nothing. */
let rules: { long: ReturnType<typeof longValues>; announcing: readonly Announcement[] } | undefined;

/** Masks values that a name, flag or header gives away. */
export function maskNamedValues(text: string): string {
  let masked = text;
  rules ??= { long: longValues(), announcing: announcements() };
  for (const { hint, pattern } of rules.long) if (hint.test(masked)) masked = masked.replace(pattern, maskLongValue);
  for (const rule of rules.announcing) if (rule.hint.test(masked)) masked = maskAfter(rule, masked);
  return masked;
}

function maskAfter({ lead, kind: fixedKind, keepsUser }: Announcement, text: string): string {
  const reader = new ValueReader(text);
  let masked = "";
  let copied = 0;
  lead.lastIndex = 0;
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    const name = fixedKind ?? nameEndingIn(match, text);
    const kind = fixedKind ?? secretKindOf(name);
    // `--- PASS: TestName` is a test runner's line.
    if (!kind || (name === "PASS" && match[0].includes(":"))) continue;
    if (match[0].includes(":") && COMPLAINT.test(lineBefore(match, text) + match[1])) continue;
    const isSetting = /^[\w.-]+: +$/.test(match[0]) && /(?:^|\n)[ \t-]*[\w.-]*$/.test(lineBefore(match, text));
    const span = reader.valueAt(lead.lastIndex, isSetting && kind === "password");
    if (keepsUser) span.start += text.slice(span.start, span.end).indexOf(":") + 1;
    const afterJsonKey = /^[^"']*"\s*:/.test(match[0]) && !span.quoted && text[span.start - 1] !== '"';
    const value = valueIn(text, span, afterJsonKey);
    lead.lastIndex = Math.max(lead.lastIndex, span.start + value.length);
    if (kind === "authorization" && /^[\w-]+ (?:\[REDACTED:|\$)/.test(text.slice(span.start, span.start + 32)))
      continue;
    if (holdsNoSecret(value, name) || (!span.quoted && isCode(value, text[span.end]))) continue;
    // A bare mask in place of a JSON number would leave the text unparsable.
    const quote = afterJsonKey && /^-?[\d.]+$/.test(value) ? (match[0].includes("\\") ? '\\"' : '"') : "";
    masked += text.slice(copied, span.start) + quote + maskFor(value, kind) + quote;
    copied = span.start + value.length;
  }
  return masked + text.slice(copied);
}

const lineBefore = ({ index }: RegExpExecArray, text: string): string => text.slice(Math.max(0, index - 80), index);

function nameEndingIn(match: RegExpExecArray, text: string): string {
  let start = match.index;
  while (start > match.index - 48 && /[\w.-]/.test(text[start - 1] ?? "")) start--;
  return text.slice(start, match.index) + match[1];
}

/** The value without the punctuation of the list or object around it. */
function valueIn(text: string, { start, end, quoted }: Span, afterJsonKey: boolean): string {
  const value = text.slice(start, end);
  if (quoted) return value;
  if (afterJsonKey) return /^(?:\[REDACTED:[a-z-]+\]|[^,}\]]*)/.exec(value)?.[0] ?? "";
  const kept = value.includes("{") ? /^,$/ : /^[,}]$/;
  let length = value.length;
  while (kept.test(value[length - 1] ?? "")) length--;
  return value.slice(0, length);
}

/** A call, a look-up, or the start of a list or object, whose members are looked at on their own. */
function isCode(value: string, next: string | undefined): boolean {
  return (
    /^(?:[[{]+$|[a-z_.]+\[(?:\d\]|[a-z_]+\]\.[a-z_]+)?$|\{[a-z]+\.[a-z]+\}$)/.test(value) ||
    (next === "(" && /^[A-Za-z_.]+$/.test(value))
  );
}
