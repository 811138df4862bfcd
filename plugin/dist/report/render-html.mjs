import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{e as o,f as r}from"./shared-render-html.mjs";import"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{r as htmlOf,o as renderHtml};
