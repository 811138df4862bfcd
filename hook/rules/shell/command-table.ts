/** After this many, indexing every row is cheaper than searching them again. */
const LAZY_LOOKUPS = 32;

/** Keys name commands, separated by commas. `git log|show` is short for `git log, git show`. */
export class CommandTable<Row> {
  readonly #index = new Map<string, Row>();
  /** The most words that follow each program in a name. */
  readonly #programs = new Map<string, number>();
  #unread: [names: string, entry: Row][];
  #lookups = 0;

  constructor(rows: Record<string, Row>) {
    this.#unread = Object.entries(rows);
  }

  /** The entry with the longest matching name, and the arguments after that name. */
  find(program: string, args: string[]): { entry: Row; name: string; rest: string[] } | undefined {
    this.#readRowsOf(program);
    const most = this.#programs.get(program);
    if (most === undefined) return undefined;
    for (let length = Math.min(args.length, most, 3); length >= 0; length--) {
      const words = [program, ...args.slice(0, length)];
      const name = words.join(" ");
      const entry = words.some((word) => word.includes(" ")) ? undefined : this.#index.get(name);
      if (entry !== undefined) return { entry, name, rest: args.slice(length) };
    }
    return undefined;
  }

  /** A process that sees one command would spend a millisecond on indexing all the rows. */
  #readRowsOf(program: string): void {
    if (this.#unread.length === 0) return;
    const wanted = ++this.#lookups > LAZY_LOOKUPS ? "" : program;
    for (const [names, entry] of this.#unread) {
      for (const name of names.includes(wanted) ? names.split(", ") : []) {
        const lastWord = name.lastIndexOf(" ") + 1;
        for (const ending of name.slice(lastWord).split("|")) {
          this.#index.set(name.slice(0, lastWord) + ending, entry);
          const [first = "", ...rest] = (name.slice(0, lastWord) + ending).split(" ");
          this.#programs.set(first, Math.max(rest.length, this.#programs.get(first) ?? 0));
        }
      }
    }
    this.#unread = this.#unread.filter(([names]) => !names.includes(wanted));
  }
}
