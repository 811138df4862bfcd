export function quoteText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/**
 * SQL for the key under which an id counts once. A random id is its own key. Any other might hold private text, so
 * its key is a digest, which `redact` writes in its place; a raw record and its redacted copy then still match.
 */
export function recordKey(id: string): string {
  return `CASE WHEN regexp_full_match(${id}, '[0-9a-f-]{16,36}') THEN ${id} ELSE left(sha256(${id}), 24) END`;
}
