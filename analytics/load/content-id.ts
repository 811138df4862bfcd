import { hash } from "node:crypto";
import { Damage } from "./damage.ts";

const MAX_DEPTH = 64;

export function digestId(text: string): string {
  return hash("sha256", text).slice(0, 24);
}

/**
 * The id of a line that has none. Lines with the same content get the same id, whatever their spacing and key order.
 * Redacted logs and labels store these ids, so the text that is hashed must never change.
 */
export function contentId(line: object): string {
  return digestId(canonical(line, 0));
}

function canonical(value: unknown, depth: number): string {
  if (typeof value === "string") return `${value.length}"${value}`;
  if (typeof value !== "object" || value === null) return `${value};`;
  if (depth > MAX_DEPTH) throw new Damage(`nested more than ${MAX_DEPTH} levels deep`);
  let text = Array.isArray(value) ? "[" : "{";
  for (const key of sortedKeys(value)) {
    text += `${key}:${canonical((value as Record<string, unknown>)[key], depth + 1)}`;
  }
  return `${text}}`;
}

const recentOrders = new Map<string | undefined, { keys: string[]; sorted: string[] }[]>();
const REMEMBERED = 64;

/** A log has few shapes of line, and comparing keys is far cheaper than sorting them. */
function sortedKeys(value: object): string[] {
  const keys = Object.keys(value);
  const last = keys[keys.length - 1];
  const orders = recentOrders.get(last) ?? [];
  for (const order of orders) {
    if (order.keys.length === keys.length && order.keys.every((key, index) => key === keys[index])) return order.sorted;
  }
  const sorted = keys.toSorted();
  if (orders.length < REMEMBERED && recentOrders.size < REMEMBERED)
    recentOrders.set(last, [...orders, { keys, sorted }]);
  return sorted;
}
