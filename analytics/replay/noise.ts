/** Jev's answers to one and the same request lie up to about this far apart. */
export const NOISE = 0.05;
