import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as r}from"./shared-table-arrow-batches.mjs";import"./shared-duckdb-node-api-lib-duckdbappender.mjs";import"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{o as arrowBatches,r as arrowTable};
