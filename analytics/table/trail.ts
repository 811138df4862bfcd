/**
 * A tree in which equal sequences of values lead to the same node. It finds a record's kind without building a
 * key for it, which would cost as much as parsing the record.
 */
export class Trail {
  /** The code of the sequence that ends here, or -1. */
  code = -1;
  // Most nodes have one child, and comparing is cheaper than a look-up.
  private firstStep: unknown;
  private first: Trail | undefined;
  private others: Map<unknown, Trail> | undefined;

  to(step: unknown): Trail {
    return this.firstStep === step ? (this.first as Trail) : (this.others?.get(step) ?? this.branch(step));
  }

  private branch(step: unknown): Trail {
    const child = new Trail();
    if (this.first) {
      this.others ??= new Map();
      this.others.set(step, child);
    } else {
      this.firstStep = step;
      this.first = child;
    }
    return child;
  }
}
