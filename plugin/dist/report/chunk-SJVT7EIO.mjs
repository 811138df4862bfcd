import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
var e=["Bash","PowerShell"],o=["Write","Edit","MultiEdit","NotebookEdit"],n=["Read","Grep","Glob"],r=["WebFetch","WebSearch"],s=["Agent","Task"],O=["mcp__.*"],c=t=>o.includes(t);export{e as a,o as b,n as c,r as d,s as e,O as f,c as g};
