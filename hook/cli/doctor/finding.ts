/** `FAIL` is a part that is dead while it seems to be on. `note` is worth knowing, and may be what the user wants. */
export interface Finding {
  level: "ok" | "note" | "FAIL";
  text: string;
}

export const ok = (text: string): Finding => ({ level: "ok", text });
export const note = (text: string): Finding => ({ level: "note", text });
export const fail = (text: string): Finding => ({ level: "FAIL", text });
