const NEWLINE = 10;
const KEPT_END_BYTES = 256;

/**
 * Cuts a byte stream into lines, in bounded memory. Of a line over `limit` bytes only the two ends are kept, which is
 * where a JSON-RPC request has its id.
 */
export function splitLines(
  limit: number,
  onLine: (line: string) => void,
  onOverflow: (start: string, end: string) => void,
): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;

  function take(part: Buffer): void {
    size += part.length;
    parts.push(part);
    if (size <= limit) return;
    const all = Buffer.concat(parts);
    parts = [Buffer.from(all.subarray(0, KEPT_END_BYTES)), Buffer.from(all.subarray(-KEPT_END_BYTES))];
  }

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      take(chunk.subarray(start, end));
      const [line, overflowed] = [parts, size > limit];
      parts = [];
      size = 0;
      if (overflowed) onOverflow(String(line[0]), String(line[1]));
      else onLine(Buffer.concat(line).toString());
    }
    if (start < chunk.length) take(chunk.subarray(start));
  };
}
