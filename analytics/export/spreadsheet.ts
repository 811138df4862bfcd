/** How text starts that a spreadsheet would run as a formula. It is valid in JavaScript and in DuckDB. */
export const FORMULA_START = String.raw`^(\s*[=+@＝＋－＠-]|[\t\r\n])`;
