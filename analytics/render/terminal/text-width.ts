import stringWidth from "fast-string-width";

// Measuring by Unicode tables is slow to start, and most text is ASCII or our own bars and rules.
const ONE_COLUMN_EACH = /^[ -~·±─-▟▲]*$/;

/** The build gives this measure to cli-table3 too. */
export const textWidth = (text: string): number => (ONE_COLUMN_EACH.test(text) ? text.length : stringWidth(text));
