//! Text as people save it: the lines, errors and escapes that niblick's engines share.
