# Given n numbers, print any number above 1 that divides two of them, or "none".
problem_format_version: 2025-09
name: Shared divisor
limits:
  time_limit: 2
