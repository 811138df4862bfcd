import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{m as n}from"./shared-commands-backtest.mjs";var e=/^\s*[=+@＝＋－＠-]/,s="^ *[=+@-]|[^ -~]";function i(r){let t=n(r);return e.test(t)?`'${t}`:t}export{s as a,i as b};
