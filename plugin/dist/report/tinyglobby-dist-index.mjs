import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a,b,c,d,e}from"./shared-fdir-dist-index.mjs";import"./shared-picomatch-index.mjs";import"./shared-helpers.mjs";export{a as convertPathToPattern,b as escapePath,d as glob,e as globSync,c as isDynamicPattern};
