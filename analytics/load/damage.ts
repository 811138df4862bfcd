/** Why a line is left out. The reason names a field at most: the line itself may be private. */
export class Damage extends Error {}

export function wrongType(field: string, expected: string): Damage {
  return new Damage(`"${field}" is not ${expected}`);
}

/** How many damaged lines of a file are listed. All are counted. */
export const LISTED_DAMAGE = 1000;

/** A real line is under 5 KB. A longer one than this is damage, and is passed over without being held in memory. */
export const MAX_LINE_BYTES = 8 * 2 ** 20;
