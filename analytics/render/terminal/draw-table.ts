import CliTable from "cli-table3";
import { batchesOf } from "../../../hook/jev/batches.ts";
import type { Fact, Table } from "../document.ts";
import { heightOf, type Line, paint, sideBySide, toLine, widest, widthOf, wrap } from "./line.ts";

const GAP = 2;
const NARROWEST_TEXT = 12;
/** cli-table3 takes time by the square of a table's lines, so it gets a long one in slabs of this many. */
const SLAB_LINES = 16;

const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle";
const PLAIN = {
  chars: Object.fromEntries(BORDERS.split(" ").map((name) => [name, ""])),
  style: { border: [], compact: true, "padding-left": 0, "padding-right": GAP },
};

/** Text columns wrap to fit. A table that cannot fit even so is drawn as one list of facts for each row. */
export function drawTable({ columns, rows }: Table, width: number, colour: boolean): string[] {
  const cells = rows.map((row) => row.map((cell) => toLine(cell)));
  const layout = columns.map(({ title, numeric }, index) => {
    const header = toLine(title, "dim");
    const content = widest(cells.map((row) => row[index] ?? []));
    const longestTitleWord = widest(title.split(" ").map((word) => toLine(word)));
    const least = Math.max(longestTitleWord, numeric ? content : Math.min(content, NARROWEST_TEXT));
    return { header, right: numeric, least, width: Math.max(content, widthOf(header)) };
  });

  const room = width - GAP * (columns.length - 1);
  if (layout.reduce((sum, column) => sum + column.least, 0) > room) {
    return drawRowsAsFacts({ columns, rows }, width).map((line) => paint(line, colour));
  }
  for (const column of layout) column.width = Math.min(column.width, room);
  for (let excess = layout.reduce((sum, column) => sum + column.width, 0) - room; excess > 0; excess--) {
    const shrinkable = layout.filter((column) => column.width > column.least);
    shrinkable.reduce((most, column) => (column.width > most.width ? column : most)).width--;
  }

  const rule = layout.map(({ header, width }) => toLine(widthOf(header) > 0 ? "─".repeat(width) : "", "dim"));
  // Its own wrapping would cut a long word short, so it gets the text line by line.
  const lines = [layout.map((column) => column.header), rule, ...cells].flatMap((row) => {
    const wrapped = layout.map(({ width }, index) => ({ lines: wrap(row[index] ?? [], width) }));
    return Array.from({ length: heightOf(wrapped) }, (_, at) =>
      wrapped.map(({ lines }) => paint(lines[at] ?? [], colour)),
    );
  });
  const colWidths = layout.map((column) => column.width + GAP);
  const colAligns = layout.map((column) => (column.right ? "right" : "left"));
  return batchesOf(lines, SLAB_LINES).flatMap((slab) => {
    const table = new CliTable({ ...PLAIN, colWidths, colAligns });
    table.push(...slab);
    return table.toString().split("\n");
  });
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
