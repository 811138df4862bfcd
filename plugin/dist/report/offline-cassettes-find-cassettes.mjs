import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as r}from"./shared-offline-cassettes-find-cassettes.mjs";import"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{o as findCassettes,r as kindOf};
