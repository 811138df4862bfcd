({"chunk-6YFSY45Z.js":(function(require,module,moduleUrl){"use strict";var a=require("./chunk-MRFFC6NE.js"),s=(0,a.R)({kind:(0,a.O)(...a.q),passed:a.N,command:a.L,agent:(0,a.P)(a.L),outdated:(0,a.P)(a.N)}),e={name:"ledger",lasts:"session",shape:(0,a.Q)(s),initial:[]};module.exports={a:e};
})})
