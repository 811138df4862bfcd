var e={subject:300,emitted:300,request:300,affirmation:200,prefilter:300,error:300};export{e as a};
