/** In a pattern, these stand for the inside of any JSON string and for a plain decimal. JSON never holds them raw. */
export const TEXT_SLOT = "\u0001";
export const NUMBER_SLOT = "\u0002";
export const MAX_SLOTS = 64;

const SLOTS = new RegExp(`(${TEXT_SLOT}|${NUMBER_SLOT})`);

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const POINT = 0x2e;
const ZERO = 0x30;

/** Not `u`: such an escape may be a lone surrogate, which needs mending. */
const SHORT_ESCAPES = Buffer.from('"\\/bfnrt');

/** Up to this many digits, a whole number and a power of ten are both exact, so their quotient is the nearest double. */
const MAX_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const WORD = 8;

class Node<Shape> {
  /** What may follow, told apart by their first byte. */
  readonly branches: Node<Shape>[] = [];
  slotIsText = false;
  afterSlot: Node<Shape> | undefined;
  shape: Shape | undefined;
  literal: Buffer = Buffer.alloc(0);
  length = 0;
  first = 0;
  /** The literal as doubles, which compare eight bytes at once. The last overlaps the one before where need be. */
  words: number[] = [];

  setLiteral(literal: Buffer): this {
    const { length } = literal;
    this.literal = literal;
    this.length = length;
    this.first = literal[0] as number;
    this.words = [];
    for (let at = 0; length >= WORD && at < length; at += WORD) {
      this.words.push(literal.readDoubleLE(Math.min(at, length - WORD)));
    }
    return this;
  }
}

/** Patterns of literal text and slots, sharing their beginnings, so that one pass over a line tries them all. */
export class ShapeTree<Shape> {
  /** What the last match found in each slot: a number, or the span of a text and whether that is plain ASCII. */
  readonly numbers = new Float64Array(MAX_SLOTS);
  readonly starts = new Int32Array(MAX_SLOTS);
  readonly ends = new Int32Array(MAX_SLOTS);
  readonly plain = new Uint8Array(MAX_SLOTS);
  /** Where the last match ended. */
  end = 0;
  private readonly root = new Node<Shape>();

  /** Whether the pattern is new. */
  add(pattern: string, shape: Shape): boolean {
    let node = this.root;
    for (const part of pattern.split(SLOTS)) {
      if (part === TEXT_SLOT || part === NUMBER_SLOT) {
        node.slotIsText = part === TEXT_SLOT;
        node.afterSlot ??= new Node();
        node = node.afterSlot;
      } else node = descend(node, Buffer.from(part));
    }
    node.shape ??= shape;
    return node.shape === shape;
  }

  /** The shape of the pattern that `bytes` hold from `start` on. `view` is over the same bytes. */
  match(bytes: Uint8Array, view: DataView, start: number): Shape | undefined {
    let at = start;
    let slots = 0;
    for (let node = this.root; ; ) {
      if (node.shape !== undefined) {
        this.end = at;
        return node.shape;
      }
      const { branches } = node;
      const byte = bytes[at];
      let place = 0;
      while (place < branches.length && (branches[place] as Node<Shape>).first !== byte) place++;
      if (place < branches.length) {
        node = branches[place] as Node<Shape>;
        if (!holds(bytes, view, at, node)) return undefined;
        at += node.length;
      } else if (node.afterSlot !== undefined) {
        at = node.slotIsText ? this.readText(bytes, view, at, slots++) : this.readNumber(bytes, at, slots++);
        if (at < 0) return undefined;
        node = node.afterSlot;
      } else return undefined;
    }
  }

  private readText(bytes: Uint8Array, view: DataView, start: number, slot: number): number {
    let plain = 1;
    let at = start;
    while (at + 4 <= bytes.length && areFourPlain(view.getInt32(at, true))) at += 4;
    for (; at < bytes.length; at++) {
      const byte = bytes[at] as number;
      if (byte >= 0x20 && byte < 0x80 && byte !== QUOTE && byte !== BACKSLASH) continue;
      if (byte === QUOTE) {
        this.starts[slot] = start;
        this.ends[slot] = at;
        this.plain[slot] = plain;
        return at;
      }
      if (byte < 0x20 || (byte === BACKSLASH && !SHORT_ESCAPES.includes(bytes[++at] ?? 0))) return -1;
      plain = 0;
    }
    return -1;
  }

  private readNumber(bytes: Uint8Array, start: number, slot: number): number {
    let value = 0;
    let point = -1;
    let at = start;
    for (; at < bytes.length; at++) {
      const digit = (bytes[at] as number) - ZERO;
      if (digit >= 0 && digit <= 9) value = value * 10 + digit;
      else if (digit === POINT - ZERO && point < 0) point = at;
      else break;
    }
    const whole = (point < 0 ? at : point) - start;
    const decimals = point < 0 ? 0 : at - point - 1;
    const isJson = (whole === 1 || (whole > 1 && bytes[start] !== ZERO)) && (point < 0 || decimals > 0);
    if (!isJson || whole + decimals > MAX_DIGITS) return -1;
    this.numbers[slot] = value / (POWERS_OF_TEN[decimals] as number);
    return at;
  }
}

/** Four bytes of ASCII with no control, quote or backslash. A byte that is one of those sets its own top bit here. */
function areFourPlain(word: number): boolean {
  const control = word - 0x20202020;
  const quote = (word ^ 0x22222222) - 0x01010101;
  const backslash = (word ^ 0x5c5c5c5c) - 0x01010101;
  return ((word | control | quote | backslash) & 0x80808080) === 0;
}

function holds<Shape>(bytes: Uint8Array, view: DataView, start: number, node: Node<Shape>): boolean {
  const { length, words } = node;
  if (start + length > bytes.length) return false;
  if (length < WORD) {
    for (let at = 1; at < length; at++) if (bytes[start + at] !== node.literal[at]) return false;
    return true;
  }
  const last = words.length - 1;
  for (let word = 0; word < last; word++) if (view.getFloat64(start + WORD * word, true) !== words[word]) return false;
  return view.getFloat64(start + length - WORD, true) === words[last];
}

/** The node that `literal` leads to from `parent`, made or split off where need be. */
function descend<Shape>(parent: Node<Shape>, literal: Buffer): Node<Shape> {
  if (literal.length === 0) return parent;
  const place = parent.branches.findIndex(({ first }) => first === literal[0]);
  let node = parent.branches[place];
  if (!node) {
    node = new Node<Shape>().setLiteral(literal);
    parent.branches.push(node);
    return node;
  }
  let shared = 0;
  while (shared < literal.length && literal[shared] === node.literal[shared]) shared++;
  if (shared < node.length) {
    const rest = node.setLiteral(node.literal.subarray(shared));
    node = new Node<Shape>().setLiteral(literal.subarray(0, shared));
    node.branches.push(rest);
    parent.branches[place] = node;
  }
  return descend(node, literal.subarray(shared));
}
