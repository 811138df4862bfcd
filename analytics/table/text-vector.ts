import bindings from "@duckdb/node-bindings";
import { GROUP_ROWS, type PackedTexts } from "./encoding.ts";

/** DuckDB's C API keeps each string in 16 bytes: its length, then up to 12 bytes of text, or a prefix and a pointer. */
const STRING = { bytes: 16, textAt: 4, inline: 12, prefix: 4, pointerAt: 8 };

/** A gap smaller than this holds no whole page, so all of it is mapped. Its bytes are never copied. */
const SMALLEST_PAGE = 4096;

const newSlots = new Uint8Array(GROUP_ROWS * STRING.bytes);
const newSlotView = new DataView(newSlots.buffer);

/** Gives DuckDB all the bytes as one string, which the vector then owns, and points each row at its part of them. */
export function writeTexts(vector: bindings.Vector, { rows, ends, bytes }: PackedTexts): void {
  if (rows.length === 0) return;
  bindings.vector_assign_string_element_len(vector, 0, bytes);
  newSlots.set(bindings.vector_get_data(vector, STRING.bytes));
  const [low, high] = [
    newSlotView.getUint32(STRING.pointerAt, true),
    newSlotView.getUint32(STRING.pointerAt + 4, true),
  ];
  newSlots.fill(0);
  for (let place = 0, start = 0; place < rows.length; place++) {
    const size = (ends[place] as number) - start;
    const slot = (rows[place] as number) * STRING.bytes;
    newSlotView.setUint32(slot, size, true);
    const held = size > STRING.inline ? STRING.prefix : size;
    for (let byte = 0; byte < held; byte++) newSlots[slot + STRING.textAt + byte] = bytes[start + byte] as number;
    if (size > STRING.inline) {
      newSlotView.setUint32(slot + STRING.pointerAt, low + start, true);
      newSlotView.setUint32(slot + STRING.pointerAt + 4, high + Math.floor((low + start) / 2 ** 32), true);
    }
    start += size;
  }
  bindings.copy_data_to_vector(vector, 0, newSlots.buffer, 0, newSlots.length);
}

/** A vector's texts, as Arrow lays them out. */
export function readTexts(vector: bindings.Vector, length: number, isPresent: (row: number) => boolean) {
  const slots = bindings.vector_get_data(vector, length * STRING.bytes);
  const sizes = new Uint32Array(slots.buffer, slots.byteOffset, slots.length / 4);
  const sizeOf = (row: number): number => (isPresent(row) ? (sizes[(row * STRING.bytes) / 4] as number) : 0);
  const valueOffsets = new Int32Array(length + 1);
  for (let row = 0; row < length; row++) valueOffsets[row + 1] = (valueOffsets[row] as number) + sizeOf(row);
  const data = new Uint8Array(valueOffsets[length] as number);
  const pointerAt = (row: number): number => slots.byteOffset + row * STRING.bytes + STRING.pointerAt;
  const words = new DataView(slots.buffer);
  const addressOf = (row: number): number =>
    words.getUint32(pointerAt(row), true) + words.getUint32(pointerAt(row) + 4, true) * 2 ** 32;
  // Asking DuckDB for each string is slow, so those that follow each other in its memory are asked for together.
  let run: number[] = [];
  let runEnd = 0;
  const copyRun = (): void => {
    const [first] = run;
    if (first === undefined) return;
    const start = addressOf(first);
    const bytes = bindings.get_data_from_pointer(slots.buffer as ArrayBuffer, pointerAt(first), runEnd - start);
    for (const row of run) {
      const from = addressOf(row) - start;
      data.set(bytes.subarray(from, from + sizeOf(row)), valueOffsets[row]);
    }
    run = [];
  };
  for (let row = 0; row < length; row++) {
    const [size, slot, start] = [sizeOf(row), row * STRING.bytes, valueOffsets[row] as number];
    if (size > STRING.inline) {
      const gap = addressOf(row) - runEnd;
      if (gap < 0 || gap >= SMALLEST_PAGE) copyRun();
      run.push(row);
      runEnd = addressOf(row) + size;
    } else for (let byte = 0; byte < size; byte++) data[start + byte] = slots[slot + STRING.textAt + byte] as number;
  }
  copyRun();
  return { valueOffsets, data };
}
