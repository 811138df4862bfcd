import { FIELD_LIST, type Treatment } from "../../hook/log/fields.ts";
import type { LineContent } from "../export/write-log-lines.ts";
import { anyOf } from "../output/any-of.ts";
import { IS_JEV } from "../report/conditions.ts";
import { SQL_TYPES } from "../table/columns.ts";
import { quoteName, quoteText, type SqlType } from "../table/sql-text.ts";
import { sharedId } from "./keyed-ids.ts";
import { KNOWN_NAMES, KNOWN_TOOLS, MODEL_SHAPE, RELEASE_SHAPE, WORDING_SHAPE } from "./known-names.ts";
import type { Pseudonyms } from "./pseudonyms.ts";

/** Turns SQL for a value into SQL for what a stranger may see of it. */
export type Rule = (value: string) => string;

/** What the user chose to let out, beyond the usual. */
type Chosen = Record<"source" | "masked-command", Rule | undefined>;

const isAmong = (names: readonly string[], value: string): string =>
  `regexp_full_match(${value}, ${quoteText(anyOf(names))})`;

function rulesFor(pseudonyms: Pseudonyms, chosen: Chosen): Record<Extract<Treatment, string>, Rule | undefined> {
  // An unknown name becomes a pseudonym. Dropping it would change the figures that count by name.
  const keptIf = (isKnown: string, value: string): string =>
    `if(${value} = '' OR ${isKnown}, ${value}, ${pseudonyms.sql("name", value)})`;
  const known: Rule = (value) => keptIf(isAmong(KNOWN_NAMES, value), value);
  return {
    ...chosen,
    keep: (value) => value,
    remove: undefined,
    "keyed-id": () => sharedId(pseudonyms),
    "only-known": (list) => `nullif(list_filter(${list}, lambda item: ${isAmong(KNOWN_NAMES, "item")}), [])`,
    "known-name": known,
    // The report reads the reason for a silence from the decision's name.
    "known-decision": (value) =>
      `if(${value} LIKE 'silent-_%' AND NOT ${isAmong(KNOWN_NAMES, value)}, 'silent-' || ${known(`${value}[8:]`)}, ${known(value)})`,
    "known-tool": (value) =>
      `if(regexp_matches(${value}, '^mcp(__|-)'), ${pseudonyms.sql("mcp", value)}, ${keptIf(isAmong(KNOWN_TOOLS, value), value)})`,
    // The report prices only Jev's tokens, so a gateway's name for it must still say so.
    "known-model": (value) => {
      const pseudonym = pseudonyms.sql("name", `regexp_replace(${value}, '^jev-name-', 'name-')`);
      return `if(${value} = '' OR regexp_full_match(${value}, '${MODEL_SHAPE}'), ${value}, if(${IS_JEV}, 'jev-', '') || ${pseudonym})`;
    },
    "known-release": (value) => keptIf(`regexp_full_match(${value}, '${RELEASE_SHAPE}')`, value),
    "known-wording": (value) => keptIf(`regexp_full_match(${value}, '${WORDING_SHAPE}')`, value),
  };
}

/** Applies a rule for names to each one in a list or a struct. The readers have checked every type and every key. */
function toEachName(rule: Rule, value: string, type: SqlType): string {
  if (type === SQL_TYPES.names) return `list_transform(${value}, lambda item: ${rule("item")})`;
  if (typeof type === "string") return type === SQL_TYPES.name ? rule(value) : value;
  const members = Object.entries(type).map(([name, own]) => `${name} := ${toEachName(rule, `${value}.${name}`, own)}`);
  return `CASE WHEN ${value} IS NOT NULL THEN struct_pack(${members.join(", ")}) END`;
}

/** Carries out each field's treatment. Nothing else gets into a redacted line. */
export function allowedFields(pseudonyms: Pseudonyms, chosen: Chosen): LineContent {
  const rules = rulesFor(pseudonyms, chosen);
  return Object.fromEntries(
    FIELD_LIST.flatMap(([name, { type, redact }]) => {
      const rule =
        typeof redact === "string" ? rules[redact] : (value: string) => pseudonyms.sql(redact.pseudonym, value);
      if (!rule) return [];
      const isForNames = typeof redact !== "string" || redact.startsWith("known-");
      return [[name, isForNames ? toEachName(rule, quoteName(name), SQL_TYPES[type]) : rule(quoteName(name))]];
    }),
  );
}
