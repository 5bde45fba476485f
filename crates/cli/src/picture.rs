//! `-o FILE`: an engine's SVG, saved as it is or rendered to pixels.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use resvg::{tiny_skia, usvg};

use crate::output;

/// A PNG has two pixels for each unit of the SVG, or fewer where that would pass these limits.
const MAX_SIDE: f32 = 16_000.0;
const MAX_PIXELS: f32 = 24e6;

/// The file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A value parser for `-o`, which refuses other formats before any work is done.
pub fn path_in(formats: &'static [&'static str]) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| match PathBuf::from(text) {
        path if formats.contains(&extension(&path).as_str()) => Ok(path),
        _ => Err(format!("expected a name that ends in .{}", formats.join(" or ."))),
    }
}

/// Saves a drawing as SVG or PNG, by the file's extension.
pub fn save(path: &Path, svg: &str) -> anyhow::Result<()> {
    match extension(path).as_str() {
        "svg" => output::write_file(path, svg.as_bytes()),
        "png" => output::write_file(path, &render(svg, 2.0)?.encode_png()?),
        _ => bail!("cannot draw {}: expected a name that ends in .svg or .png", path.display()),
    }
}

/// The drawing's pixels, at `scale` pixels a unit or as near as the limits allow.
pub fn render(svg: &str, scale: f32) -> anyhow::Result<tiny_skia::Pixmap> {
    let options = usvg::Options { fontdb: fonts().into(), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &options).context("cannot render the picture")?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = scale.min(MAX_SIDE / width.max(height)).min((MAX_PIXELS / (width * height)).sqrt());
    let mut pixels = tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
        .context("the picture has no area")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

/// Built-in fonts give the same picture on every machine, also on one that has none.
fn fonts() -> usvg::fontdb::Database {
    let mut fonts = usvg::fontdb::Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()] {
        fonts.load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(font)));
    }
    fonts.set_sans_serif_family("DejaVu Sans");
    fonts.set_monospace_family("DejaVu Sans Mono");
    fonts
}
