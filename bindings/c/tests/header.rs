//! The header is checked in, so that users need no cbindgen.

#[test]
fn the_header_is_what_cbindgen_makes() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate();
    let mut fresh = Vec::new();
    let path = root.join("include/niblick.h");
    bindings.unwrap().write(&mut fresh);
    if std::env::var_os("NIBLICK_RENEW_HEADER").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    assert!(
        stored.lines().eq(str::from_utf8(&fresh).unwrap().lines()),
        "run this with NIBLICK_RENEW_HEADER=1"
    );
}
