import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
function t(r){return`'${r.replaceAll("'","''")}'`}function e(r){return`"${r.replaceAll('"','""')}"`}function n(r){return`CASE WHEN regexp_full_match(${r}, '[0-9a-f-]{16,36}') THEN ${r} ELSE left(sha256(${r}), 24) END`}export{t as a,e as b,n as c};
