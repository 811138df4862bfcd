#!/usr/bin/env node
import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{Wa as i}from"./report/chunk-V7DD5KLH.mjs";import"./report/chunk-VVUHQ6TH.mjs";import"./report/chunk-262XKQZA.mjs";import{fileURLToPath as a}from"node:url";try{await i(process.argv)}catch(o){let{installAndRunAgain:t,whyLibrariesFail:e}=await import("./report/install-libraries-LCOFD6J7.mjs"),r=e();if(r===void 0)throw o;process.exitCode=t(a(new URL("..",import.meta.url)),r)}
