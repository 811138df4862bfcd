import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{jc as o}from"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{o as buildReport};
