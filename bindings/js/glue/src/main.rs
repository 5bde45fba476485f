//! Turns the compiled engines into JavaScript modules: `niblick-js-glue INPUT.wasm FOLDER`.
//!
//! The wasm-bindgen tool must have the very version of the library, which a member of the workspace has by
//! construction. The WebAssembly goes inside a module, since no way to load a file works in every bundler.

use std::{env, fs, path::PathBuf};

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, folder] = &paths[..] else { bail!("usage: niblick-js-glue INPUT.wasm FOLDER") };
    Bindgen::new()
        .input_path(input)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    let wasm = folder.join("glue_bg.wasm");
    let text: String = fs::read(&wasm)?.into_iter().map(letter).collect();
    let module = format!("export const decode = () => {DECODE};\nconst text = \"{text}\";\n");
    fs::write(folder.join("binary.js"), module)?;
    fs::write(folder.join("binary.d.ts"), "export function decode(): Uint8Array<ArrayBuffer>;\n")?;
    fs::remove_file(wasm)?;
    Ok(fs::remove_file(folder.join("glue_bg.wasm.d.ts"))?)
}

/// Undoes [`letter`], since a `Uint8Array` keeps the low byte.
const DECODE: &str = "{
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at) - 35;
  return bytes;
}";

/// A printable character for a byte, which for the commonest bytes is ASCII. Compressed, such text is little
/// larger than the binary, where Base64 is a third larger.
fn letter(byte: u8) -> char {
    match byte.wrapping_add(35) {
        ascii @ b'#'..=b'~' if ascii != b'\\' => ascii.into(),
        other => char::from_u32(0x100 + u32::from(other)).expect("these are Latin letters"),
    }
}
