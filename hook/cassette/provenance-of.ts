import { apiUrl, type Endpoint, isLoopback } from "../jev/endpoint.ts";
import type { Provenance } from "./entry.ts";

/** Only TypeSafe's own address counts as live. Nobody can tell what answers behind any other. */
export function provenanceOf(endpoint: Endpoint): Provenance {
  const url = apiUrl(endpoint, "");
  if (url.origin === apiUrl({}, "").origin) return "live";
  return isLoopback(url) ? "scripted" : "gateway";
}
