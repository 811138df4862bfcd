import { createGunzip } from "node:zlib";
import { Damage } from "./damage.ts";

/** Inflating in small steps bounds the memory that a highly compressed block can take. */
const STEP_BYTES = 2 ** 18;
const OUTPUT_BYTES = 2 ** 20;

/** Node drops what it inflated in the step that meets a fault. So that step is taken again, in ever smaller ones. */
const STEPS_NEAR_FAULT = [STEP_BYTES, 2 ** 9, 1];

/** Everything in gzip data up to its first fault, and any plain text after its end. `read` starts anew on each call. */
export async function* inflate(read: () => AsyncIterable<Buffer>): AsyncGenerator<Buffer | Damage> {
  let [given, faultAt, cause] = [0, 0, ""];
  for (const nearFault of STEPS_NEAR_FAULT) {
    const inflater = new Inflater(given);
    let fed = 0;
    reading: for await (let block of read()) {
      while (block.length > 0) {
        const piece = block.subarray(0, fed < faultAt ? Math.min(STEP_BYTES, faultAt - fed) : nearFault);
        yield* await inflater.feed(piece);
        if (inflater.fault) break reading;
        fed += piece.length;
        block = block.subarray(piece.length);
      }
    }
    if (!inflater.fault) {
      yield* await inflater.feed(undefined);
      if (inflater.fault) yield breaksOff(inflater.fault);
      return;
    }
    [given, faultAt, cause] = [Math.max(given, inflater.made), fed, inflater.fault];
  }
  // zlib takes what follows the end for a further stream, and notices at its second byte that it is none.
  if (cause === "incorrect header check") yield* from(faultAt - 1, read());
  else yield breaksOff(cause);
}

const breaksOff = (cause: string): Damage => new Damage(`the gzip data breaks off here (${cause})`);

async function* from(start: number, blocks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let left = start;
  for await (const block of blocks) {
    if (left < block.length) yield block.subarray(Math.max(0, left));
    left -= block.length;
  }
}

/** Iterating a gunzip stream would lose what it had already inflated when it meets a fault. */
class Inflater {
  fault: string | undefined;
  made = 0;
  private readonly gunzip = createGunzip({ chunkSize: OUTPUT_BYTES });
  private readonly output: Buffer[] = [];
  private wake: () => void = () => {};

  /** It leaves out the first `skipped` bytes of its output. */
  constructor(skipped: number) {
    this.gunzip.on("data", (block: Buffer) => {
      if (this.made + block.length > skipped) this.output.push(block.subarray(Math.max(0, skipped - this.made)));
      this.made += block.length;
    });
    this.gunzip.on("error", ({ message }) => {
      this.fault = message;
    });
    this.gunzip.on("close", () => this.wake());
  }

  /** `undefined` ends the input. */
  async feed(bytes: Buffer | undefined): Promise<Buffer[]> {
    if (!this.gunzip.closed) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        if (bytes) this.gunzip.write(bytes, (error) => error || resolve());
        else this.gunzip.end();
      });
    }
    return this.output.splice(0);
  }
}
