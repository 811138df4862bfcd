({"chunk-46RB5KER.js":(function(require,module,moduleUrl){"use strict";function n(t,r,e){return{type:"noul",instructions:t,criteria:{true:r,false:e}}}module.exports={a:n};
})})
