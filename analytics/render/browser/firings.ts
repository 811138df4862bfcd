import { type Choice, describeChosen, drawChosen, type FiringsData } from "../page/draw-firings.ts";

const form = document.querySelector<HTMLFormElement>("form[data-firings]");
const data = JSON.parse(form?.dataset.firings ?? "null") as FiringsData;

const selectOf = (name: string): HTMLSelectElement => form?.elements.namedItem(name) as HTMLSelectElement;

/** Keeps "What fired" at what its lists say. A name anywhere on the page can set them. */
export function followChoices(): void {
  if (!form) return;
  form.addEventListener("change", ({ target }) => update((target as HTMLSelectElement).name));
  // The lists are only reset after this event.
  form.addEventListener("reset", () => show({}));
  document.addEventListener("click", ({ target }) => {
    const chooser = (target as Element).closest<HTMLButtonElement>("button.chooser");
    if (chooser) choose(chooser.name, chooser.value);
  });
}

export function chooseDay(day: string): void {
  if (form) choose("day", String(data.days.indexOf(day)));
}

function choose(name: string, place: string): void {
  selectOf(name).value = place;
  update(name);
  // The button may be gone by now, and the keyboard needs somewhere to be.
  selectOf(name).focus({ preventScroll: true });
  document.querySelector("#fired")?.scrollIntoView({ block: "nearest" });
}

function update(changed: string): void {
  if (!data.crossed && changed !== "rule") selectOf(changed === "day" ? "source" : "day").value = "";
  const chosen = ["day", "source", "rule"].map(selectOf).filter(({ value }) => value !== "");
  show(Object.fromEntries(chosen.map(({ name, value }) => [name, Number(value)])));
}

function show(choice: Choice): void {
  document.querySelector("#chosen-total")?.replaceChildren(describeChosen(data, choice));
  (document.querySelector("#chosen") as Element).innerHTML = drawChosen(data, choice).source;
}
