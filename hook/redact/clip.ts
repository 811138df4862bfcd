/** Cuts text to at most `limit` UTF-16 units, ending in an ellipsis when cut. Mask first: half a secret has no shape. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text.toWellFormed();
  return limit < 1 ? "" : `${head(text, limit - 1)}…`;
}

/** Like `clip`, but keeps the end. */
export function tail(text: string, limit: number): string {
  if (text.length <= limit || limit < 2) return clip(text, limit);
  return `…${text.slice(1 - limit).replace(/^[\udc00-\udfff]/, "")}`.toWellFormed();
}

/** Keeps both ends of a long text within `limit` units, and says how much of the middle is missing. */
export function headAndTail(text: string, limit: number): string {
  const room = limit - omission(text.length).length;
  if (text.length <= limit || room < 2) return clip(text, limit);
  const start = head(text, Math.ceil(room / 2));
  const end = text.slice(-Math.floor(room / 2)).replace(/^[\udc00-\udfff]/, "");
  return start + omission(text.length - start.length - end.length) + end.toWellFormed();
}

const omission = (count: number): string => `\n[… ${count} characters left out …]\n`;

function head(text: string, length: number): string {
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? length - 1 : length).toWellFormed();
}
