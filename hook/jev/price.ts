/** Jev's list price for input. Output is free. */
export const JEV_USD_PER_MILLION = 0.042;
