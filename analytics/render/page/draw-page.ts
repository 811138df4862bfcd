import { type Markup, markup } from "./markup.ts";

export interface Card {
  id: string;
  /** Its name in the navigation. */
  link: string;
  title: string;
  content: Markup[];
  /** Whether it leaves room for another card beside it. */
  narrow?: boolean;
}

export interface Page {
  title: string;
  /** Which records it shows. */
  scope: [label: string, value: string][];
  warning?: string;
  tiles?: Markup;
  cards: Card[];
  /** What it gives away. */
  holds: string;
}

export function drawPage({ title, scope, warning, tiles, cards, holds }: Page): Markup {
  const shown = cards.filter(({ content }) => content.length > 0);
  return markup`<header>
      <div><h1>${title}</h1>
      <dl class="scope">${scope.map(([label, value]) => markup`<div><dt>${label}</dt> <dd>${value}</dd></div>`)}</dl></div>
      ${warning !== undefined && markup`<p class="notice">${warning}</p>`}
    </header>
    <nav aria-label="Sections">${shown.map(({ id, link }) => markup`<a href="#${id}">${link}</a>`)}</nav>
    <main>${tiles ?? false}${shown.map(drawCard)}</main>
    <footer class="dim">Made by jev-report, with charts by Chart.js. ${holds}</footer>`;
}

function drawCard({ id, title, content, narrow }: Card): Markup {
  return markup`<section id="${id}" class="${!narrow && "wide"}" aria-labelledby="${id}-title">
    <h2 id="${id}-title">${title}</h2><div class="body">${content}</div></section>`;
}

/** Whoever is sent the page is not at this machine, so even its own zone is named. */
export function zoneName(zone: string | null): string {
  return zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone ?? "that of the machine that wrote the page";
}
