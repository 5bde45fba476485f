B={}
y=n=0
for s in open(0):
 k=y%2*3+1;x=y-(len(s)-2)*k//2;y+=99
 for B[x]in s:x+=k
T={(p,c)for c in B for p in B.values()if('@'<p<'_')>c%2}
while U:={(p,e+e-c,e,*u)for p,c,*u in T for e in(c+1,c-1,c+99,c-99)if(B.get(e)==p)>(e in u)<(B[c]in p+'_')+0**n}:T=U;n+=1
print(*{t[0]for t in T},n)
