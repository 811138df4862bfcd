#!/usr/bin/env node
import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{createRequire as e}from"node:module";process.stdout.on("error",r=>process.exit(r.code==="EPIPE"?0:1));globalThis.require=e(import.meta.url);await import("./jev/commands-FYI2XZ4Q.mjs");
