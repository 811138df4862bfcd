const QUIET_MS = 700;
const REDRAW_MS = 100;
/** Where stderr is a file or a CI log, each update is a line that stays. */
const LINE_EVERY_MS = 10_000;

/** Shows how far a long load is, on stderr. A short one shows nothing. */
export class Progress {
  private readonly live = process.stderr.isTTY;
  private nextAt = performance.now() + (this.live ? QUIET_MS : LINE_EVERY_MS);
  private drawn = false;

  update(bytes: number, total: number, what = "logs"): void {
    const megabytes = (count: number): number => Math.round(count / 1e6);
    const of = total >= bytes ? ` of ${megabytes(total)} MB (${Math.floor((100 * bytes) / total)}%)` : " MB";
    this.show(`Reading ${what}: ${megabytes(bytes)}${of}`);
  }

  show(text: string): void {
    if (performance.now() < this.nextAt) return;
    this.nextAt = performance.now() + (this.live ? REDRAW_MS : LINE_EVERY_MS);
    process.stderr.write(this.live ? `\r${text}\x1b[K` : `${text}\n`);
    this.drawn = this.live;
  }

  clear(): void {
    if (this.drawn) process.stderr.write("\r\x1b[K");
    this.drawn = false;
  }
}
