#!/usr/bin/perl -nM5.010
($@=$;=~s%.?.?%substr'\  /',!$p+rand$p+1+($p=$&=~/\S/),2%ger)=~/\S/&&say$"x$_--,$;=$@while$_
