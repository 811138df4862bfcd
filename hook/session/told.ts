import { slot } from "./session.ts";
import { list, text } from "./shape.ts";
import type { Transaction } from "./transaction.ts";

const TOLD = slot({ name: "told", lasts: "session", shape: list(text), initial: [] });

/** True once per session and topic, for what the user should hear but not over and over. */
export function isNews(session: Transaction, topic: string): boolean {
  const told = session.get(TOLD);
  if (!told.includes(topic)) session.set(TOLD, [...told, topic]);
  return !told.includes(topic);
}
