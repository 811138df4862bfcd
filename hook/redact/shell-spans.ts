/** A word of shell text as it is spelled, or the body of a here-document. */
export interface Spelled {
  start: number;
  text: string;
}

export interface Pipeline {
  /** The words of each command, redirection signs among them. A group's commands count as part of its pipeline. */
  commands: Spelled[][];
  documents: Spelled[];
}

const WORD_PARTS = [
  /\$\((?:[^()\n]|\([^()\n]{0,200}\)){0,500}\)|`[^`\n]{1,500}`/,
  /@'\r?\n(?:[^\n]{0,2000}\n){0,200}?'@|@"\r?\n(?:[^\n]{0,2000}\n){0,200}?"@/,
  /'[^']*'|"[^"\\]*(?:\\[\s\S][^"\\]*){0,5000}"|\\./,
  /[^\s;|&<>()"'`\\$]+|\$/,
].map(({ source }) => source);
const TOKEN = new RegExp(
  String.raw`\\\r?\n|\n|&&|\|\||<<<|<<-?|>[>|]?|[;|&<()]|#[^\n]*|(?:${WORD_PARTS.join("|")}){1,200}`,
  "g",
);

export const unquoted = (word: string): string => word.replace(/["']/g, "");

/**
 * Where the words of each pipeline stand. The rules' parser gives what words mean and forgets their places, and a mask
 * needs the places, also in text that is no valid script.
 */
export function pipelinesIn(text: string): Pipeline[] {
  const pipelines: Pipeline[] = [];
  const tokens = new RegExp(TOKEN);
  let awaited: { pipeline: Pipeline; delimiter: string }[] = [];
  let words: Spelled[] = [];
  let pipeline: Pipeline = { commands: [words], documents: [] };
  let groups = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (/^(?:\\\r?\n|#)/.test(token)) continue;
    if (token === "{" || token === "(") {
      groups++;
      words = [];
      pipeline.commands.push(words);
    } else if (token === "}" || token === ")") groups = Math.max(0, groups - 1);
    else if (!/^(?:[\n;|&]|&&|\|\|)$/.test(token)) {
      if (/^<<-?$/.test(words.at(-1)?.text ?? "")) awaited.push({ pipeline, delimiter: token.replace(/["'\\]/g, "") });
      words.push({ start: match.index, text: token });
    } else if (words.length > 0 || token !== "\n") {
      words = [];
      if (token === "|" || groups > 0) pipeline.commands.push(words);
      else {
        pipelines.push(pipeline);
        pipeline = { commands: [words], documents: [] };
      }
    }
    if (token !== "\n") continue;
    for (const document of awaited) {
      const start = tokens.lastIndex;
      const end = endOfDocument(text, start, document.delimiter);
      document.pipeline.documents.push({ start, text: text.slice(start, end).replace(/\r?\n$/, "") });
      tokens.lastIndex = end;
    }
    awaited = [];
  }
  return [...pipelines, pipeline];
}

function endOfDocument(text: string, start: number, delimiter: string): number {
  for (let line = start; line < text.length; ) {
    const next = text.indexOf("\n", line) + 1 || text.length;
    if (text.slice(line, next).trim() === delimiter) return line;
    line = next;
  }
  return text.length;
}
