({"chunk-ZHG6672V.js":(function(require,module,moduleUrl){"use strict";var t=require("./chunk-MRFFC6NE.js"),i=(0,t.R)({callId:t.L,promptId:t.L,type:t.L,text:t.L,agents:(0,t.Q)(t.L),waiting:t.N}),s={name:"tasks",lasts:"session",shape:(0,t.Q)(i),initial:[]};function r(e,n){return e.get(s).filter(a=>a.agents.includes(n)).map(a=>a.text)}module.exports={a:s,b:r};
})})
