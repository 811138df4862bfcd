const Z_95 = 1.959963984540054;

/** The 95% Wilson interval of a proportion seen in `size` trials. `size` is above 0 and need not be whole. */
export function wilsonInterval(proportion: number, size: number): { low: number; high: number } {
  const spread = Z_95 ** 2 / size;
  const centre = proportion + spread / 2;
  const margin = Math.sqrt(spread * proportion * (1 - proportion) + spread ** 2 / 4);
  return { low: Math.max(0, (centre - margin) / (1 + spread)), high: Math.min(1, (centre + margin) / (1 + spread)) };
}
