E=enumerate
N=lambda A,i,s:any(t in s for t,_ in A[i-1:i]+A[i+1:i+2])
F=lambda A,B:[(t,H)for j,(t,h)in E(B)if(H:=h+max(0,sum("MFEJCKWJCKWBBB".count(u)+N(A,i,{"W":"KE","S":""}.get(u,"S"))for i,(u,_)in E(A)if(k:=i+int((len(B)-len(A))/2))+(k<0)-(k==len(B))==j)-N(B,j,"P")))<int("ffaa56k8"["JPCKFBE".find(t)],21)]
a,b=[[(t,0)for t in input()]for _ in"ab"]
while a and b:a,b=F(b,a),F(a,b)
print("SV"[a>b])
