import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{$ as s,Ia as i,W as e,Y as t,Z as p,_ as o,aa as n}from"./shared-errors.mjs";var r=n({kind:p(...i),passed:t,command:e,agent:o(e),outdated:o(t)}),l={name:"ledger",lasts:"session",shape:s(r),initial:[]};export{l as a};
