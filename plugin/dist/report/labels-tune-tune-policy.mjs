import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{fc as o,gc as r,hc as m,ic as p}from"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{o as LEAST_LABELS,r as LEAST_OF_EACH,p as labelsNeeded,m as tunePolicy};
