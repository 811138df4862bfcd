import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{createHash as i}from"node:crypto";var s=new WeakMap;function r(t){let e=s.get(t)??i("sha256").update(JSON.stringify(t)).digest("hex").slice(0,12);return s.set(t,e),e}export{r as a};
