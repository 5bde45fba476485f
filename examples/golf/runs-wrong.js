l=>[...new Set(l)].map(x=>l.filter(y=>x==y).length)
