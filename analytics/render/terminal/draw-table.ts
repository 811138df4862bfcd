import type { Fact, Table } from "../document.ts";
import { type Line, sideBySide, toLine, widest, widthOf, wrap } from "./line.ts";

const GAP = 2;
const NARROWEST_TEXT = 12;

/** Text columns wrap to fit. A table that cannot fit even so is drawn as one list of facts for each row. */
export function drawTable({ columns, rows }: Table, width: number): Line[] {
  const cells = rows.map((row) => row.map((cell) => toLine(cell)));
  const layout = columns.map(({ title, numeric }, index) => {
    const header = toLine(title, "dim");
    const content = widest(cells.map((row) => row[index] ?? []));
    const longestTitleWord = widest(title.split(" ").map((word) => toLine(word)));
    const least = Math.max(longestTitleWord, numeric ? content : Math.min(content, NARROWEST_TEXT));
    return { header, right: numeric, least, width: Math.max(content, widthOf(header)) };
  });

  const room = width - GAP * (columns.length - 1);
  if (layout.reduce((sum, column) => sum + column.least, 0) > room) return drawRowsAsFacts({ columns, rows }, width);
  for (const column of layout) column.width = Math.min(column.width, room);
  for (let excess = layout.reduce((sum, column) => sum + column.width, 0) - room; excess > 0; excess--) {
    const shrinkable = layout.filter((column) => column.width > column.least);
    shrinkable.reduce((most, column) => (column.width > most.width ? column : most)).width--;
  }

  const drawRow = (row: Line[]): Line[] =>
    sideBySide(
      layout.map((column, index) => ({ ...column, lines: wrap(row[index] ?? [], column.width) })),
      GAP,
    );
  const rule = layout.map(({ header, width }) => toLine(widthOf(header) > 0 ? "─".repeat(width) : "", "dim"));
  return [layout.map((column) => column.header), rule, ...cells].flatMap(drawRow);
}

function drawRowsAsFacts({ columns, rows }: Omit<Table, "kind">, width: number): Line[] {
  return rows.flatMap((row, rowIndex) => {
    const facts = columns.map(({ title }, index): Fact => [title, row[index] ?? ""]);
    return [...(rowIndex > 0 ? [[]] : []), ...drawFacts(facts, width)];
  });
}

export function drawFacts(facts: Fact[], width: number): Line[] {
  const labelWidth = Math.min(widest(facts.map(([label]) => toLine(label))), Math.floor(width / 2));
  return facts.flatMap(([label, value]) =>
    sideBySide(
      [
        { lines: wrap(toLine(label, "dim"), labelWidth), width: labelWidth },
        { lines: wrap(toLine(value), width - labelWidth - GAP), width: 0 },
      ],
      GAP,
    ),
  );
}
