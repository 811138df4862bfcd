import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{dc as o,ec as r,fc as m,gc as p}from"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{o as LEAST_LABELS,r as LEAST_OF_EACH,p as labelsNeeded,m as tunePolicy};
