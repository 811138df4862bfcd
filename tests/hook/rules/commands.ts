// Every command in these tests is text to classify. None is ever run.
// One row is one command. ⏎ is a line break; § and ´ stand for the $ and backtick that would end the template.
export const commands = ({ raw: [text] }) =>
  text
    .trim()
    .split("\n")
    .map((row) => row.trim().replaceAll("⏎", "\n").replaceAll("§", "$").replaceAll("´", "`"));

export const cases = (table) =>
  Object.entries(table).flatMap(([expected, list]) => list.map((command) => [expected, command]));
