import { printable } from "../../hook/printable.ts";
import { type Block, type Document, type ListItem, spansOf, type Table, type Text } from "./document.ts";
import { drawTerminal } from "./draw-terminal.ts";

// An underscore between two letters starts no emphasis, and signal names are full of them.
const MARKUP = /[\\`*[\]<>|~&$#]|(?<![a-z\d])_|_(?![a-z\d])/gi;
// What a Markdown host would turn into a link or a mention. No backslash stops that, and a code span does.
const LINKED = /((?<!\S)\S*?(?::\/\/|www\.|@)\S*)/i;
const OPENS_BLOCK = /^(\d*)([-+=]|(?<=\d)[.)](?= |$))/;

/** The document as GitHub-flavoured Markdown. */
export function drawMarkdown(document: Document): string {
  return `${document.map(drawBlock).filter(Boolean).join("\n\n")}\n`;
}

function drawBlock(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level)} ${inline(block.text)}`;
    case "paragraph":
      return prose(block.text);
    case "commands":
      return fenced("sh", block.lines.map(printable).join("\n"));
    case "facts":
      return block.rows.map(([label, value]) => `- **${inline(label)}:** ${inline(value)}`).join("\n");
    case "list":
      return block.items.map(drawItem).join("\n");
    case "table":
      return drawTable(block);
    case "histograms":
      return fenced("text", drawTerminal([block], { columns: 80, colour: false }).trimEnd());
  }
}

function drawItem({ text, warning, command }: ListItem): string {
  return `- ${warning ? "**Warning:** " : ""}${prose(text)}${command ? `\\\n  ${codeSpan(printable(command))}` : ""}`;
}

function drawTable({ columns, rows }: Table): string {
  const drawRow = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [
    drawRow(columns.map(({ title }) => inline(title))),
    drawRow(columns.map(({ numeric }) => (numeric ? "--:" : "---"))),
    ...rows.map((row) => drawRow(row.map((cell) => inline(cell, codeSpanInCell)))),
  ].join("\n");
}

/** Text at the start of a line, where more things count as markup. */
function prose(text: Text): string {
  return inline(text).trimStart().replace(OPENS_BLOCK, "$1\\$2");
}

function inline(text: Text, code = codeSpan): string {
  const spans = spansOf(text).filter((span) => span.text !== "");
  return spans
    .map(({ text: raw, tone }) => {
      const shown = printable(raw);
      if (tone === "code") return code(shown);
      const parts = shown.split(LINKED).map((part, index) => (index % 2 ? code(part) : part.replace(MARKUP, "\\$&")));
      const escaped = parts.join("");
      const stressed = tone === "strong" || tone === "bad";
      return stressed ? escaped.replace(/\S(?:.*\S)?/, "**$&**") : escaped;
    })
    .join("");
}

function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

function codeSpan(text: string): string {
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `\`${text}\``;
}

/** A pipe ends a table's cell even inside a code span, so it stands between two spans. */
function codeSpanInCell(text: string): string {
  return text.replace(/[^|]+|\|/g, (part) => (part === "|" ? "\\|" : codeSpan(part)));
}

function fenced(language: string, text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}
