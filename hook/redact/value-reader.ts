export interface Span {
  start: number;
  end: number;
  quoted: boolean;
}

const BARE = /(?:[^\s"'`;&|<>()\\$]|\$(?![("'])|\\[^\n\rnrt"'])*/y;
const OPENING_QUOTE = /(?:[$@]|[bfru]{1,2})?("""(?=\w)|\\{0,7}["'])/y;
/** Outside a shell, as in a `.env` file, operators and quotes are just more of the value. */
const REST_OF_WORD = /^(?:[&;|<>()][^\s"'`]*|(["'`])\w[^\s"'`;&|]*\1?)/;
/** What may follow a value with no space: the next parameter, a tag, a substitution, or operators and command names. */
const NOT_VALUE = /^[&;][\w.%[\]-]+=|^<\/|\$|^(?!&\w)(?:[&;|<>()][A-Z]?[a-z_./,:{}-]*\d?)+$/;
/** From two characters before a value: a call, which `NAME=` does not take, or a string in a list or object. */
const STARTS_CODE = /^(?![A-Z]=)..[A-Za-z_.]+\($|[[{,:]["'`]$/;
const SUBSTITUTION = /\$\(|`[^`]*`/;

/**
 * Finds where the value at a position ends, by the shell's rules, so that a mask never covers an operator, a
 * substitution or the next command. Positions must be asked for in rising order: that keeps the work linear.
 */
export class ValueReader {
  #scanned = 0;
  #openQuote = "";

  constructor(private readonly text: string) {}

  /** `withSpaces` is for a YAML line, whose value may be several words without quotes. */
  valueAt(position: number, withSpaces: boolean): Span {
    OPENING_QUOTE.lastIndex = position;
    const quote = OPENING_QUOTE.exec(this.text)?.[1];
    if (!quote) {
      const span = this.#bare(position);
      if (span.end > position) span.end = this.#endOfWord(span.end, position);
      const more = withSpaces
        ? /^(?: [\w!@%^*+=.-]+)+(?=\r?\n|$)/.exec(this.text.slice(span.end, span.end + 200))
        : null;
      return { ...span, end: span.end + (more?.[0].length ?? 0) };
    }
    const start = OPENING_QUOTE.lastIndex;
    const surrounding = this.#quoteOpenAt(position);
    // In `grep "password=" file`, the quote ends a string and starts no value.
    if (surrounding === quote) return this.#bare(start);

    const end = this.#closing(start, quote);
    const content = this.text.slice(start, end);
    if (/^[\s;&|)]/.test(content) && /\s/.test(content)) return this.#bare(start);
    const stops = [quote === "'" && !surrounding ? -1 : content.search(SUBSTITUTION)];
    if (!this.text.startsWith(quote, end)) stops.push(content.search(/["'`]|\s[#&|]|[;&|]\s/));
    else if (surrounding && quote.length === 1)
      stops.push(content.search(surrounding === "'" ? /'[\s;&|]/ : /"[\s;&|]/));
    return {
      start,
      end: Math.min(end, ...stops.filter((stop) => stop >= 0).map((stop) => start + stop)),
      quoted: true,
    };
  }

  #endOfWord(end: number, start: number): number {
    const [rest = "", quote] = REST_OF_WORD.exec(this.text.slice(end, end + 200)) ?? [];
    if (!rest || STARTS_CODE.test(this.text.slice(start - 2, end + 1))) return end;
    const belongs = quote ? quote !== this.#quoteOpenAt(start) : !NOT_VALUE.test(rest);
    return belongs ? end + rest.length : end;
  }

  #bare(start: number): Span {
    // A regular expression keeps one backtracking entry per repetition, so a huge value is read in pieces.
    let end = start;
    for (let piece = 1; piece > 0; end += piece) {
      BARE.lastIndex = 0;
      piece = BARE.exec(this.text.slice(end, end + 4096))?.[0].length ?? 0;
    }
    return { start, end, quoted: false };
  }

  /** The closing quote, or the end of the line when the value was cut off. */
  #closing(start: number, quote: string): number {
    const { text } = this;
    let at = start;
    while (at < text.length && text[at] !== "\n" && text[at] !== "\r") {
      // How the shell spells an apostrophe inside single quotes.
      if (quote === "'" && text.startsWith("'\\''", at)) at += 3;
      else if (text.startsWith(quote, at)) break;
      at += text[at] === "\\" && quote !== "'" && text[at + 1] !== "\n" ? 2 : 1;
    }
    return Math.min(at, text.length);
  }

  /** Quotes are counted line by line, and not inside a word, so that an apostrophe in prose misleads nothing. */
  #quoteOpenAt(position: number): string {
    const { text } = this;
    for (; this.#scanned < position; this.#scanned++) {
      const character = text[this.#scanned];
      if (character === "\n") this.#openQuote = "";
      else if (character === "\\" && this.#openQuote !== "'") this.#scanned++;
      else if (character === this.#openQuote) this.#openQuote = "";
      else if (!this.#openQuote && (character === '"' || character === "'")) {
        if (!/^[a-z]'[a-z]$/i.test(text.slice(this.#scanned - 1, this.#scanned + 2))) this.#openQuote = character;
      }
    }
    return this.#openQuote;
  }
}
