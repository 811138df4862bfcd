import { FIELD_KINDS, type FieldName, type HookEvent } from "../claude-code/hook-event.ts";
import { mapTextsAndNames } from "../redact/map-texts.ts";
import { maskJson, maskSecrets } from "../redact/mask.ts";
import { type CassetteEntry, type Exchange, isEvent } from "./entry.ts";

/** Ids stay as they are, as in the log: a replay needs them to tell calls apart. */
export function maskEvent(event: HookEvent): HookEvent {
  const isId = (name: string): boolean => name === "hook_event_name" || FIELD_KINDS[name as FieldName] === "name";
  return Object.fromEntries(
    Object.entries(event).map(([name, value]) => [name, isId(name) ? value : maskJson(value)]),
  ) as HookEvent;
}

/** Every way of saving a cassette passes through here. Masking twice changes nothing. */
export function maskEntry(entry: CassetteEntry): CassetteEntry {
  const exchanges = entry.exchanges.map(maskExchange);
  if (!isEvent(entry)) return { ...entry, exchanges, models: maskTexts(entry.models) };
  const { event, reply, beforeMasking, decisions, machine, files, unwritable, state, settings } = entry;
  return {
    ...entry,
    exchanges,
    event: maskEvent(event),
    ...maskJson({ reply, beforeMasking }),
    ...maskTexts({ decisions, machine, files, unwritable, state, settings }),
  };
}

function maskExchange({ request, error, ...rest }: Exchange): Exchange {
  return { ...rest, request: { ...request, state: maskJson(request.state) }, error: maskTexts(error) };
}

/** For our own structures, where a member's name, such as the path `/etc/secrets`, says nothing about its value. */
function maskTexts<T>(value: T): T {
  return mapTextsAndNames(value, (text) => maskSecrets(text));
}
