use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads UTF-16 that has a byte-order mark as UTF-8, and drops the mark of UTF-8. Other bytes pass unchanged.
pub fn utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}
