f=(n,s="10",a,t=s.replace(/.?.?/g,b=>"\\  /".substr(!a-Math.random()*(~a-(a=b!=0)),2)))=>n?t<1?f(n,s):"".padEnd(n)+t+`
`+f(n-1,t):""
