import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);
import{a as w}from"./shared-duckdb-node-api-lib-duckdbappender.mjs";import{Ya as U,Za as R,_a as u,fb as S,gb as M,ib as T,m as b,p as I}from"./shared-commands-backtest.mjs";import{Eb as c,Hb as D,Jb as F,Mb as y,Ob as H,Pb as p,Qb as A,Wa as C,Xa as d}from"./shared-errors.mjs";import{e as B}from"./shared-helpers.mjs";var G=new Set(["id","ts","seq","session_id","origin","imported_from","check","decision","observed","backtest","policy","thresholds","signals","fingerprint","trip_id","marker_check"]),Y=t=>`
  SELECT position FROM (
    SELECT position, ts, seq, session_id, trip_id, "check", decision, scored, ${t} AS counts FROM records
    WHERE (${S} OR ${R} OR ${u} OR ${T}) AND session_id IN (
      SELECT session_id FROM records GROUP BY session_id HAVING bool_or(${t}) AND NOT bool_and(${t}))
  )
  WINDOW session AS (PARTITION BY session_id ${M})
  QUALIFY NOT counts AND (
    (${S} OR ${R}) AND bool_or(counts AND (${R} OR ${u})) OVER (session ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
    OR ${u} AND last_value(if(${S}, counts, NULL) IGNORE NULLS) OVER session
    OR ${T} AND trip_id IS NOT NULL AND bool_or(counts AND ${U("gate","trip")}) OVER (PARTITION BY session_id, trip_id)
  )`;async function ot({database:t,counted:s,isFiltered:n}){let e=n?await t.run(`CREATE TABLE history AS ${Y(s)}`):0;if(e===0)return 0;let a=d.flatMap(([r])=>r==="uncounted"?"if(counts, NULL, true) AS uncounted":G.has(r)?[]:`if(counts, ${c(r)}, NULL) AS ${c(r)}`);return await t.run(`
    CREATE OR REPLACE VIEW decisions AS SELECT * EXCLUDE (counts) REPLACE (${a.join(", ")})
    FROM (SELECT *, ${s} AS counts FROM records) WHERE counts OR position IN (FROM history)`),e}var et=t=>`it also holds ${I(t,"record")} from outside the filters, marked "uncounted" and with no text. Replay and tripwires need them for the sessions that a filter cuts.`;var l=B(w(),1);async function j(t,s,n){(await t.instance.connect()).registerScalarFunction(l.DuckDBScalarFunction.create({name:s,parameterTypes:[l.VARCHAR],returnType:l.VARCHAR,mainFunction(a,r,N){let $=r.getColumnVector(0);for(let E=0;E<r.rowCount;E++){let m=$.getItem(E);N.setItem(E,m===null?null:n(m))}N.flush()}}))}var dt=Object.fromEntries(d.map(([t])=>[t,c(t)])),q=`[${Array.from({length:301},(t,s)=>`'${s/100}'`).join(", ")}]`;function P(t){let s=`trunc(${t} * 100 + 0.5)`;return`CASE WHEN ${t} IS NULL THEN NULL
    WHEN ${t} BETWEEN 0 AND 3 AND ${s} / 100 = ${t} THEN hundredths()[TRY_CAST(${s} AS INTEGER) + 1]
    WHEN ${t} = trunc(${t}) AND abs(${t}) < 1e15 THEN TRY_CAST(${t} AS BIGINT)::VARCHAR ELSE ${t}::VARCHAR END`}var h=(t,s)=>`',"${t}":' || (${s})`;function J(t){let[s,n]=[c(t),p[C[t].type]];return n===p.time?`'"' || ${F(s)} || '"'`:n===p.number?P(s):typeof n=="string"?`to_json(${s})::VARCHAR`:`json_merge_patch('{}', to_json(${s}))::VARCHAR`}var Q=Array.from(y,([t,s])=>{let n=s.map(e=>h(e,P(H(t,e))));return`WHEN scored AND "check" = '${t}' THEN concat(${n.join(", ")})`}),K=A("name","names","flag","policy","thresholds"),L=`hash(settings_hash, ${[...A("name","names","flag").map(c),...A("names","policy","thresholds").map(t=>`${t} IS NULL`)].join(", ")})`;function X(t){let s=[];for(let n of t){let[e,a]=[K.includes(n),s.at(-1)];a?.isShared===e?a.names.push(n):s.push({isShared:e,names:[n],as:`text_${s.length}`})}return s}async function pt(t,s,n,e){let{database:a}=t,{signals:r,other_signals:N,...$}=s,E=[r?`CASE ${Q.join(" ")} END`:"NULL",N?"',' || nullif((to_json(other_signals)::VARCHAR)[2:-2], '')":"NULL"],m=o=>o.map(i=>`${s[i]} AS ${c(i)}`),g=o=>o.map(i=>h(i,J(i))).join(", "),f=X(Object.keys($)),_=f.filter(({isShared:o})=>o);await a.run(`
    SET threads = 2;
    CREATE MACRO hundredths() AS ${q};
    CREATE TABLE spellings AS SELECT combination, ${_.map(({names:o,as:i})=>`concat(${g(o)}) AS ${i}`).join(", ")}
    FROM (SELECT ${L} AS combination, ${_.flatMap(({names:o})=>m(o)).join(", ")}
          FROM decisions WHERE position IN (SELECT min(position) FROM decisions GROUP BY ${L}))`);let W=[...f.flatMap(({isShared:o,names:i,as:O})=>o?O:m(i)),`nullif(concat(${E.join(", ")}), '') AS signals`],V=[...f.map(({isShared:o,names:i,as:O})=>o?O:g(i)),h("signals","'{' || substr(signals, 2) || '}'")],x=`(
    SELECT position, concat('{"v":${1}', ${V.join(", ")}, '}') AS line
    FROM (SELECT position, ${W.join(", ")} FROM decisions JOIN spellings ON combination = ${L}))`;return await j(a,"printable",b),t.copyInInputOrder("if(strlen(line) = length(line) AND NOT contains(line, chr(127)), line, printable(line))",n,`FORMAT csv, HEADER false, QUOTE '', ESCAPE '', ${D(e)}`,x)}export{ot as a,et as b,j as c,dt as d,pt as e};
