//! What every SVG picture is made of.

use niblick_text::{clip, escape_xml};

pub const SIDES: [&str; 2] = ["#b23a2e", "#23609e"];
pub const PAPER: &str = "#f3efe6";
pub const INK: &str = "#26221c";
pub const FAINT: &str = "#756e62";

pub fn label(x: f32, y: f32, style: &str, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape_xml(text))
    }
}

/// A name from the user, cut to what a heading has room for.
pub fn short(name: &str) -> String {
    clip(name, 28)
}

pub fn document(width: f32, height: f32, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n<title>{}</title>\n{body}</svg>\n",
        escape_xml(title)
    )
}
