import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as o}from"./shared-hook-checks-ask-jev.mjs";import"./shared-hook-jev-signals.mjs";import"./shared-hook-jev-hash-questions.mjs";import"./shared-commands-backtest.mjs";import"./shared-errors.mjs";import"./shared-helpers.mjs";export{o as askJev};
