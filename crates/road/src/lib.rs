//! Longest Road for Catan programs: exact lengths, trails, the card and advice.
