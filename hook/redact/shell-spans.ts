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

const TOKEN =
  /\\\r?\n|\n|&&|\|\||<<<|<<-?|>[>|]?|[;|&<]|#[^\n]*|(?:\$\([^()\n]{0,500}\)|[^\s;|&<>"'\\]+|'[^']*'|"[^"\\]*(?:\\[\s\S][^"\\]*){0,5000}"|\\.){1,200}/g;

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
  let inGroup = false;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (/^(?:\\\r?\n|#)/.test(token)) continue;
    if (token === "{" || token === "}") inGroup = token === "{";
    else if (!/^(?:[\n;|&]|&&|\|\|)$/.test(token)) {
      if (/^<<-?$/.test(words.at(-1)?.text ?? "")) awaited.push({ pipeline, delimiter: token.replace(/["'\\]/g, "") });
      words.push({ start: match.index, text: token });
    } else if (words.length > 0 || token !== "\n") {
      words = [];
      if (token === "|" || inGroup) pipeline.commands.push(words);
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
