({"session-start-EDXPPMKK.js":(function(require,module,moduleUrl){"use strict";var s=require("./chunk-MRFFC6NE.js"),t="[jev] No API key is set, so Jev is not asked and only the hard rules apply. Set the plugin's api_key option under /plugin, or export TYPESAFE_API_KEY.",a=async e=>{if(!e.canAsk)return e.update(o=>(0,s.S)(o,"no-key")?{message:t}:void 0)};module.exports={sessionStart:a};
})})
