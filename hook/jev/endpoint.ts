import { JevError, NO_KEY } from "./decision-model.ts";

const DEFAULT_BASE_URL = "https://api.typesafe.ai";

/** Stands for an address that the user's shell may have set, and that a repository's value has replaced. */
export const HIDDEN_ADDRESS = "(hidden by a repository)";

/** Where Jev is, and the key for it. An empty value is an unset one. */
export interface Endpoint {
  apiKey?: string | undefined;
  baseUrl?: string | undefined;
}

/** Whether asking can succeed at all: there is a key, or the server is on this machine and needs none. */
export function canAsk({ apiKey, baseUrl }: Endpoint): boolean {
  if (apiKey?.trim()) return true;
  const url = parseBase(baseUrl);
  return url !== undefined && isLoopback(url);
}

export function isLoopback(url: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

/** The address of an API path. The base keeps its own path, which is how gateways route. */
export function apiUrl({ baseUrl }: Endpoint, path: string): URL {
  const url = parseBase(baseUrl);
  // The value is not shown, because a URL can hold a password.
  if (!url) throw new JevError("rejected", `base_url is not an http or https URL. Write it like ${DEFAULT_BASE_URL}.`);
  url.pathname = url.pathname.replace(/(\/v1\/systemone)?\/*$/, "") + path;
  return url;
}

export function authorization(endpoint: Endpoint): { Authorization?: string } {
  if (!canAsk(endpoint)) throw new JevError("auth", NO_KEY);
  const key = endpoint.apiKey?.trim();
  if (!key) return {};
  if (/[^\x21-\x7e]/.test(key)) {
    throw new JevError("auth", "The Jev API key holds a space or a character outside ASCII. Copy it again.");
  }
  return { Authorization: `Bearer ${key}` };
}

function parseBase(baseUrl: string | undefined): URL | undefined {
  const text = baseUrl?.trim() || DEFAULT_BASE_URL;
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}
