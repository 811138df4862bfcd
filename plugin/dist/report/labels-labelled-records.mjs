import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o,b as r}from"./shared-labels-labelled-records.mjs";import"./shared-labels-load-labels.mjs";import"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{o as labelledRecords,r as statisticsByCheck};
