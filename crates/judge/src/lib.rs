//! A referee that finds the smallest input that a code-golf answer gets wrong.
