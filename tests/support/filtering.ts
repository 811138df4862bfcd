/** Lines about shelves, and about the cart at the given line numbers. */
export const longText = (count, cartLines) =>
  Array.from({ length: count }, (_, index) => index + 1)
    .map(
      (line) =>
        `Line ${line} is about the ${cartLines.includes(line) ? "cart total" : "shelf width"} and nothing else.\n`,
    )
    .join("");

/** Scripted answers by which only a text that mentions the cart is relevant. */
export const keepingCart = ({ state, questions }) =>
  Object.fromEntries(
    Object.entries(questions)
      .filter(([id]) => id.startsWith("text_"))
      .map(([id, { type }]) => [id, state[id].includes("cart") ? (type === "score" ? 2 : 0.9) : 0]),
  );

export const savedPathIn = (text) => /\S+\/originals\/\w+\.txt/.exec(text)?.[0];
