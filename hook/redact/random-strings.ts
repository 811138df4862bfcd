/** Not `[REDACTED:…]`, which the questions read as a real secret: this may as well be an id or a checksum. */
const RANDOM_MARK = "[random-string]";

const RUN = /(?<![\w+/-])[\w+/-]{20,}={0,2}/g;
/** Ids that name a call, and checksums that name their algorithm. */
const KNOWN_ID = /^(?:(?:srv)?toolu|msg|req|call)_|^(?:sha\d+|md5)-/;
const UUID = /[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}/gi;
/** The lengths of git's hashes, whole. */
const HASH_LENGTHS = [40, 64];

/** The last resort, for a token whose shape is unknown and that nothing names. */
export function maskRandomStrings(text: string): string {
  return text.replace(RUN, (run: string, at: number) => {
    if (!/[A-Z\d]/.test(run)) return run;
    if (!run.includes("/")) return isRandom(run, /[/.]/.test(text[at + run.length] ?? "")) ? RANDOM_MARK : run;
    if (isBase64(run)) return RANDOM_MARK;
    return run.replace(/[^/]{20,}/g, (segment) => (isRandom(segment, true) ? RANDOM_MARK : segment));
  });
}

/** In a path, long hexadecimal names are those of caches and objects. */
function isRandom(run: string, inPath: boolean): boolean {
  if (KNOWN_ID.test(run)) return false;
  const pieces = run.replace(UUID, "").split(/[_+=-]/);
  if (pieces.some((piece) => isRandomPiece(piece, inPath, !/[_-]/.test(run)))) return true;
  const joined = pieces.join("");
  return joined.length >= 20 && isMixed(joined) && pieces.length <= 2 + joined.length / 10;
}

function isRandomPiece(piece: string, inPath: boolean, alone: boolean): boolean {
  if (piece.length < 20) return false;
  if (/^[a-f\d]+$/i.test(piece)) {
    const mayBeHash = inPath || (alone && HASH_LENGTHS.includes(piece.length));
    return !mayBeHash && piece.length >= 30 && /\d/.test(piece) && /\D/.test(piece);
  }
  if (isMixed(piece)) return true;
  // In one case, only digits strewn among the letters tell it from words. A ULID starts with its time.
  const isOneCase = !/[a-z]/.test(piece) || !/[A-Z]/.test(piece);
  return isOneCase && !/^01[\dA-Z]{24}$/.test(piece) && count(piece, /\d+/g) >= 3 && count(piece, /[a-z]+/gi) >= 4;
}

/** A name is made of words, however its case is mixed. In a random string, under half the characters could be. */
function isMixed(piece: string): boolean {
  const capitals = count(piece, /[A-Z]/g);
  if (capitals < piece.length / 7 || count(piece, /[a-z]/g) < piece.length / 7) return false;
  const words = piece.match(/[A-Z]?[a-z]{2,}/g)?.filter((word) => /[aeiouy]/i.test(word)) ?? [];
  const inWords = words.join("").length;
  // Acronyms and digits thin out the words of a name such as `TestParseHTTP2FrameWithIPv6`.
  if (count(piece, /[A-Z][a-z]?[aeiou][a-z]{2,}/g) >= Math.max(3, piece.length / 10)) return false;
  return inWords < piece.length * 0.62 && count(piece, /[A-Z]+|[a-z]+|\d+/g) >= piece.length * 0.4;
}

/** A slash is one of base64's 64 characters, and a path has at least one plain word between two of them. */
function isBase64(run: string): boolean {
  return run.length >= 32 && !/[_-]|(?:^|\/)[A-Z]?[a-z]{3,}\//.test(run) && isMixed(run);
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
