from random import*
n=int(input())
S="  "
T=["|"]
while n:
 if max(U:=[choice([S]+["\\ "]*(a>S)+[" /"]*(b>S))for a,b in zip([S]+T,T+[S])])>S:T=U;n-=1;print(" "*n+"".join(U))
