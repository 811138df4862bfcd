import { type JevRequest, usdFor } from "../../../hook/jev/decision-model.ts";
import type { Asked } from "../runner.ts";

/** The requests that a run found no answer to, each once. What the user agrees to is this, and nothing else is sent. */
export class Order {
  readonly byCheck: Record<string, { count: number; tokens: number }> = {};
  readonly requests = new Map<string, JevRequest>();
  #keys = new Set<string>();
  tokens = 0;

  constructor(readonly maxCost: number) {}

  get count(): number {
    return this.#keys.size;
  }

  get isTooDear(): boolean {
    return usdFor(this.tokens) > this.maxCost;
  }

  add({ check, tokens, missing }: Asked): void {
    if (!missing || this.#keys.has(missing.key)) return;
    this.#keys.add(missing.key);
    const sum = this.byCheck[check] ?? { count: 0, tokens: 0 };
    this.byCheck[check] = { count: sum.count + 1, tokens: sum.tokens + tokens };
    this.tokens += tokens;
    // An order that will be refused needs only its price.
    if (!this.isTooDear) this.requests.set(missing.key, missing.request);
  }
}
