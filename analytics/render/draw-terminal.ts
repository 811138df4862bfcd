import type { Block, Document, ListItem } from "./document.ts";
import { drawHistograms } from "./terminal/draw-histograms.ts";
import { drawFacts, drawTable } from "./terminal/draw-table.ts";
import { blank, type Line, paint, sideBySide, toLine, widthOf, wrap } from "./terminal/line.ts";

export interface TerminalOptions {
  /** `Infinity` wraps nothing. */
  columns: number;
  colour: boolean;
}

const NARROWEST = 32;
const WIDEST_PROSE = 100;
const INDENT = 2;

/** How to draw for a stream, by its size and by NO_COLOR, FORCE_COLOR and COLUMNS. A pipe gets 80 plain columns. */
export function terminalOptions(
  stream: Partial<Pick<NodeJS.WriteStream, "isTTY" | "columns">> = process.stdout,
  env: NodeJS.ProcessEnv = process.env,
): TerminalOptions {
  const wanted = env.FORCE_COLOR ? !["0", "false"].includes(env.FORCE_COLOR) : stream.isTTY && env.TERM !== "dumb";
  return { columns: stream.columns || Number(env.COLUMNS) || 80, colour: Boolean(wanted) && !env.NO_COLOR };
}

/** The document as text that ends in a newline. What follows a section's heading is indented beneath it. */
export function drawTerminal(document: Document, { columns, colour }: TerminalOptions): string {
  let output = "";
  let inSection = false;
  let previous: Block | undefined;
  for (const block of document) {
    const opensPart = block.kind === "heading" && block.level < 3;
    const indent = inSection && !opensPart ? INDENT : 0;
    if (opensPart) inSection = block.level === 2;
    const width = Math.max(columns, NARROWEST) - indent;
    const lines =
      block.kind === "table"
        ? drawTable(block, width, colour)
        : drawBlock(block, width).map((line) => paint(line, colour));
    if (lines.length === 0) continue;
    if (previous && !(previous.kind === "heading" && previous.level > 1)) output += "\n";
    for (const line of lines) output += `${(" ".repeat(indent) + line).trimEnd()}\n`;
    previous = block;
  }
  return output;
}

function drawBlock(block: Exclude<Block, { kind: "table" }>, width: number): Line[] {
  const prose = Number.isFinite(width) ? Math.min(width, WIDEST_PROSE) : width;
  switch (block.kind) {
    case "heading": {
      const lines = wrap(toLine(block.text, "strong"), prose);
      return block.level === 2 ? lines.map((line) => withRule(line, Math.min(width, WIDEST_PROSE))) : lines;
    }
    case "paragraph":
      return wrap(toLine(block.text), prose);
    case "commands":
      return block.lines.map((command) => [...blank(INDENT), ...toLine(command, "code")]);
    case "facts":
      return drawFacts(block.rows, prose);
    case "list":
      return block.items.flatMap((item) => drawItem(item, prose));
    case "histograms":
      return drawHistograms(block.charts, width);
  }
}

function withRule(heading: Line, width: number): Line {
  return [...heading, ...toLine(` ${"─".repeat(Math.max(0, width - widthOf(heading) - 1))}`, "dim")];
}

function drawItem({ text, warning, command }: ListItem, width: number): Line[] {
  const lines = wrap(toLine(text), width - 2);
  if (command) lines.push([...toLine("$ ", "dim"), ...toLine(command, "code")]);
  const bullet = warning ? toLine("!", "warning") : toLine("-", "dim");
  return sideBySide(
    [
      { lines: [bullet], width: 1 },
      { lines, width: 0 },
    ],
    1,
  );
}
