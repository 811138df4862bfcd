import { type Places, placeholdersFor } from "../../../hook/cassette/places.ts";
import { isEditingTool, SHELL_TOOLS } from "../../../hook/claude-code/tool-names.ts";
import type { JsonObject } from "../../../hook/json.ts";
import { mapTexts } from "../../../hook/redact/map-texts.ts";
import { maskJson } from "../../../hook/redact/mask.ts";
import { maskOf } from "../../../hook/redact/token-shapes.ts";
import { textMasker, withoutContents } from "../../redact/mask-command.ts";
import { HOME, PROJECT, type Situation, type Step } from "./case.ts";

/** Gives what stays of a here-document or a file's text. */
export type Contents = (content: string) => string;

export const NO_CONTENTS: Contents = () => maskOf("content");
export const ALL_CONTENTS: Contents = (content) => content;

const FILE_TEXT = /^(?:contents?|(?:old|new)_?(?:string|text|source))$/i;

export function withContents(situation: Situation, contents: Contents): Situation {
  const inputOf = ({ tool = "", input }: Partial<Step>): JsonObject | undefined => {
    const isShell = SHELL_TOOLS.includes(tool);
    return mapTexts(input, (text, name = "") => {
      if (isShell) return withoutContents(text, contents);
      return (isEditingTool(tool) || tool.startsWith("mcp__")) && FILE_TEXT.test(name) && text ? contents(text) : text;
    });
  };
  const steps = situation.steps?.map((step) => ({ ...step, input: inputOf(step) ?? {} }));
  return { ...situation, input: inputOf(situation), steps };
}

/** Private-use characters. They carry the two folders past the masking of homes, which would turn both into `~`. */
const [AT_PROJECT, AT_HOME] = ["\uf8f0", "\uf8f1"];

/** Gives the function that masks secrets and people, and moves the home and the project to where cases have them. */
export function situationMasker(places: Places, accounts: readonly string[]): <T>(value: T) => T {
  const withPlaceholders = placeholdersFor(places);
  const maskText = textMasker(accounts);
  const mask = (text: string): string =>
    maskText(text.replaceAll("/home/USER/PROJECT", AT_PROJECT).replaceAll("/home/USER", AT_HOME))
      .replaceAll(AT_PROJECT, PROJECT)
      .replaceAll(AT_HOME, HOME);
  return (value) => mapTexts(withPlaceholders(maskJson(value)), mask);
}
