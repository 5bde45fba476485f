//! Charts of shares from 0 to 1, in SVG: bars, lines and heat maps. Every figure can be read without colour.

use niblick_text::escape_xml;

use super::canvas::{FAINT, INK, SIDES, document, label, short};

const MARGIN: f32 = 24.0;
const GRID: &str = "#e6e2da";
const TEXT: f32 = 13.0;
const SMALL: f32 = 11.0;

/// The words around a chart.
pub struct Caption {
    pub title: String,
    /// What the figures mean.
    pub subtitle: String,
    /// How they were found.
    pub note: String,
}

/// A chart drawn from the origin.
pub struct Plot {
    svg: String,
    width: f32,
    height: f32,
}

impl Plot {
    pub fn with(self, Caption { title, subtitle, note }: Caption) -> String {
        let widths = [self.width, 1.15 * width(&title, 18.0), width(&subtitle, TEXT), width(&note, SMALL)];
        let wide = (widths.into_iter().fold(0.0, f32::max) + 2.0 * MARGIN).ceil();
        let high = (self.height + 122.0).ceil();
        let body = [
            format!(r##"<rect width="{wide}" height="{high}" fill="#fff"/>"##),
            label(MARGIN, 36.0, &format!(r#"font-size="18" font-weight="bold" fill="{INK}""#), &title),
            label(MARGIN, 58.0, &style(TEXT, FAINT, "start"), &subtitle),
            format!("\n<g transform=\"translate({MARGIN} 78)\">\n{}</g>\n", self.svg),
            label(MARGIN, high - 16.0, &style(SMALL, FAINT, "start"), &note),
        ];
        document(wide, high, &title, &body.concat())
    }
}

fn style(size: f32, colour: &str, anchor: &str) -> String {
    format!(r#"font-size="{size}" fill="{colour}" text-anchor="{anchor}""#)
}

/// About how wide a text is drawn, erring on the wide side.
fn width(text: &str, size: f32) -> f32 {
    let ems = |c: char| match c {
        ' ' | ',' | '.' | ':' | 'i' | 'l' | 'f' | 't' | 'r' => 0.4,
        'M' | 'W' | 'm' | 'w' | '%' => 0.98,
        'A'..='Z' => 0.74,
        _ if c.is_ascii() => 0.64,
        _ => 1.0,
    };
    size * text.chars().map(ems).sum::<f32>()
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>, size: f32) -> f32 {
    texts.map(|text| width(text, size)).fold(0.0, f32::max)
}

fn line(from: [f32; 2], to: [f32; 2], paint: &str) -> String {
    format!(r#"<path d="M{:.1} {:.1}L{:.1} {:.1}" {paint}/>"#, from[0], from[1], to[0], to[1])
}

/// Never rounds a small share to none, or a large one to all.
pub fn percent(share: f64) -> String {
    match format!("{:.1}%", 100.0 * share) {
        text if text == "0.0%" && share > 0.0 => "<0.1%".into(),
        text if text == "100.0%" && share < 1.0 => ">99.9%".into(),
        text => text,
    }
}

pub struct Bar {
    pub label: String,
    pub colour: &'static str,
    pub share: f64,
    pub interval: Option<[f64; 2]>,
}

/// Groups of bars on one scale, each under its heading, which may be empty.
pub fn bars(groups: &[(String, Vec<Bar>)]) -> Plot {
    const LENGTH: f32 = 420.0;
    const PITCH: f32 = 26.0;
    let left = widest(groups.iter().flat_map(|(_, bars)| bars).map(|bar| bar.label.as_str()), TEXT) + 12.0;
    let x = |share: f64| left + LENGTH * share as f32;
    let mut svg = String::new();
    let mut y = 0.0;
    for (heading, bars) in groups {
        if !heading.is_empty() {
            svg += &label(
                0.0,
                y + 16.0,
                &format!(r#"font-size="{TEXT}" font-weight="bold" fill="{INK}""#),
                heading,
            );
            y += PITCH;
        }
        for quarter in 0..=4 {
            let x = x(f64::from(quarter) / 4.0);
            svg += &line([x, y], [x, y + PITCH * bars.len() as f32], &format!(r#"stroke="{GRID}""#));
        }
        for Bar { label: name, colour, share, interval } in bars {
            svg += &label(left - 10.0, y + 17.5, &style(TEXT, INK, "end"), name);
            svg += &format!(
                r#"<rect x="{left:.1}" y="{}" width="{:.1}" height="18" fill="{colour}"/>"#,
                y + 4.0,
                x(*share) - left
            );
            let [low, high] = interval.unwrap_or([*share; 2]).map(x);
            if high - low >= 2.0 {
                svg += &format!(
                    r#"<path d="M{low:.1} {}v8m0 -4H{high:.1}m0 -4v8" fill="none" stroke="{INK}"/>"#,
                    y + 9.0
                );
            }
            svg += &label(high + 6.0, y + 17.5, &style(12.0, INK, "start"), &percent(*share));
            svg.push('\n');
            y += PITCH;
        }
        y += 10.0;
    }
    for quarter in 0..=4 {
        svg += &label(
            x(f64::from(quarter) / 4.0),
            y + 6.0,
            &style(SMALL, FAINT, "middle"),
            &format!("{}%", 25 * quarter),
        );
    }
    Plot { svg, width: left + LENGTH + 56.0, height: y + 10.0 }
}

pub struct Series {
    pub label: String,
    pub colour: &'static str,
    pub is_dashed: bool,
    /// For each value: the share, and its interval.
    pub points: Vec<(f64, Option<[f64; 2]>)>,
}

/// Lines over the rising values of `key`. Each of the `spans` of values is shaded, and 50% marked if
/// `is_contest`.
pub fn lines(key: &str, values: &[i32], series: &[Series], spans: &[[i32; 2]], is_contest: bool) -> Plot {
    const LEFT: f32 = 42.0;
    const WIDTH: f32 = 560.0;
    const TOP: f32 = 8.0;
    let height = (17.0 * series.len() as f32).max(300.0);
    let (first, last) = (values[0], values[values.len() - 1]);
    let x = |value: i32| {
        LEFT + 12.0
            + (WIDTH - 24.0) * if first < last { (value - first) as f32 / (last - first) as f32 } else { 0.5 }
    };
    let y = |share: f64| TOP + height * (1.0 - share as f32);

    let mut svg = String::new();
    for &[from, to] in spans {
        svg += &format!(
            r##"<rect x="{:.1}" y="{TOP}" width="{:.1}" height="{height}" fill="#fdf1cf"/>"##,
            x(from),
            x(to) - x(from)
        );
    }
    for quarter in 0..=4 {
        let paint = if quarter == 2 && is_contest {
            format!(r#"stroke="{FAINT}" stroke-dasharray="4 4""#)
        } else {
            format!(r#"stroke="{GRID}""#)
        };
        let y = y(f64::from(quarter) / 4.0);
        svg += &(line([LEFT, y], [LEFT + WIDTH, y], &paint)
            + &label(LEFT - 6.0, y + 4.0, &style(SMALL, FAINT, "end"), &format!("{}%", 25 * quarter)));
    }
    for &value in values.iter().step_by(round_step(values.len(), 12)) {
        svg += &line([x(value), y(0.0)], [x(value), y(0.0) + 5.0], &format!(r#"stroke="{FAINT}""#));
        svg += &label(x(value), y(0.0) + 19.0, &style(SMALL, FAINT, "middle"), &value.to_string());
    }
    svg += &label(LEFT + WIDTH / 2.0, y(0.0) + 40.0, &style(TEXT, INK, "middle"), &short(key));

    for Series { colour, is_dashed, points, .. } in series {
        let corner = |value: i32, share: f64| format!("{:.1},{:.1} ", x(value), y(share));
        let edge = |end: usize| {
            values
                .iter()
                .zip(points)
                .filter_map(move |(&value, (_, interval))| Some(corner(value, (*interval)?[end])))
        };
        let band: String = edge(0).chain(edge(1).rev()).collect();
        if !band.is_empty() {
            svg += &format!(r#"<polygon points="{band}" fill="{colour}" opacity=".22"/>"#);
        }
        let path: String =
            values.iter().zip(points).map(|(&value, &(share, _))| corner(value, share)).collect();
        svg += &format!(
            r#"<polyline points="{path}" fill="none" {} stroke-linejoin="round"/>"#,
            stroke(colour, *is_dashed)
        );
        for (&value, &(share, _)) in values.iter().zip(points).filter(|_| values.len() <= 60) {
            svg += &format!(r#"<circle cx="{:.1}" cy="{:.1}" r="2.8" fill="{colour}"/>"#, x(value), y(share));
        }
        svg.push('\n');
    }
    svg += &names_at_ends(series, LEFT + WIDTH, y);
    Plot {
        svg,
        width: LEFT + WIDTH + 30.0 + widest(series.iter().map(|series| series.label.as_str()), 12.0),
        height: y(0.0) + 44.0,
    }
}

fn stroke(colour: &str, is_dashed: bool) -> String {
    format!(
        r#"stroke="{colour}" stroke-width="2"{}"#,
        if is_dashed { r#" stroke-dasharray="6 3""# } else { "" }
    )
}

/// Each line's name beside its right end, moved apart where the ends are close.
fn names_at_ends(series: &[Series], x: f32, y: impl Fn(f64) -> f32) -> String {
    const PITCH: f32 = 16.0;
    let mut ends: Vec<(f32, &Series)> =
        series.iter().filter_map(|series| Some((y(series.points.last()?.0), series))).collect();
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut svg = String::new();
    let mut above = f32::MIN;
    for (index, &(end, series)) in ends.iter().enumerate() {
        above = end.max(above + PITCH).min(y(0.0) - PITCH * (ends.len() - 1 - index) as f32);
        svg += &line([x + 4.0, above], [x + 20.0, above], &stroke(series.colour, series.is_dashed));
        svg += &label(x + 25.0, above + 4.0, &style(12.0, INK, "start"), &series.label);
    }
    svg
}

/// The least of 1, 2, 5, 10, 20 and so on that picks at most about `most` of `count` things.
fn round_step(count: usize, most: usize) -> usize {
    let steps = [1, 10, 100, 1000].into_iter().flat_map(|tens| [tens, 2 * tens, 5 * tens]);
    steps.into_iter().find(|step| count.saturating_sub(1) / step < most).unwrap_or(count)
}

/// One edge of a heat map.
pub struct Edge {
    pub title: String,
    pub labels: Vec<String>,
}

/// Scores by row and column, in the first side's colour above 50% and the second's below. `sides` names them.
pub fn heat_map(rows: &Edge, columns: &Edge, scores: &[Vec<f64>], sides: [&str; 2]) -> Plot {
    let size = match rows.labels.len().max(columns.labels.len()) {
        ..=16 => 40.0,
        17..=40 => 26.0,
        _ => 13.0,
    };
    let font = if size > 20.0 { 12.0 } else { 10.0 };
    let [row_width, column_width] =
        [rows, columns].map(|edge| widest(edge.labels.iter().map(String::as_str), font));
    let is_upright = column_width <= size - 2.0;
    let left = row_width + 34.0;
    let top =
        26.0 + if is_upright { 14.0 } else { column_width * if size > 20.0 { 0.72 } else { 1.0 } + 8.0 };
    let (right, bottom) = (left + size * columns.labels.len() as f32, top + size * rows.labels.len() as f32);

    let turned = |x: f32, y: f32, angle: i32, style: &str, text: &str| {
        format!(
            r#"<g transform="translate({x:.1} {y:.1}) rotate({angle})">{}</g>"#,
            label(0.0, 0.0, style, text)
        )
    };
    let mut svg = label((left + right) / 2.0, 12.0, &style(TEXT, INK, "middle"), &columns.title);
    svg += &turned(12.0, (top + bottom) / 2.0, -90, &style(TEXT, INK, "middle"), &rows.title);
    for (index, name) in columns.labels.iter().enumerate() {
        let x = left + size * (index as f32 + 0.5);
        svg += &match is_upright {
            true => label(x, top - 7.0, &style(font, INK, "middle"), name),
            false => turned(
                x + 3.0,
                top - 6.0,
                if size > 20.0 { -45 } else { -90 },
                &style(font, INK, "start"),
                name,
            ),
        };
    }
    for ((row, name), scores) in rows.labels.iter().enumerate().zip(scores) {
        let y = top + size * row as f32;
        svg += &label(left - 7.0, y + size / 2.0 + 4.0, &style(font, INK, "end"), name);
        for ((column, enemy), &score) in columns.labels.iter().enumerate().zip(scores) {
            svg += &cell([left + size * column as f32, y], size, score, &format!("{name}, {enemy}"));
        }
        svg.push('\n');
    }

    let ends = [format!("0%: {} win", short(sides[1])), format!("100%: {} win", short(sides[0]))];
    let scale = width(&ends[0], SMALL) + 8.0;
    let y = bottom + 18.0;
    svg += &label(scale - 8.0, y + 10.0, &style(SMALL, FAINT, "end"), &ends[0]);
    for step in 0..=20 {
        let x = scale + 8.0 * step as f32;
        let fill = heat(f64::from(step) / 20.0);
        svg += &format!(r#"<rect x="{x:.1}" y="{y:.1}" width="8.5" height="12" fill="{fill}"/>"#);
    }
    svg += &label(scale + 176.0, y + 10.0, &style(SMALL, FAINT, "start"), &ends[1]);
    let slant = if is_upright { 0.0 } else { 0.72 * column_width - size / 2.0 };
    Plot {
        svg,
        width: (right + slant.max(0.0)).max(scale + 176.0 + width(&ends[1], SMALL)),
        height: y + 14.0,
    }
}

/// A square with its score as a figure if there is room, and as a tooltip.
fn cell([x, y]: [f32; 2], size: f32, score: f64, name: &str) -> String {
    let square = format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{0}" height="{0}" fill="{1}"><title>{2}: {3}</title></rect>"#,
        size - 1.0,
        heat(score),
        escape_xml(name),
        escape_xml(&percent(score))
    );
    if size < 20.0 {
        return square;
    }
    let ink = if (score - 0.5).abs() > 0.33 { "#fff" } else { INK };
    let style = style(if size > 30.0 { 12.0 } else { 10.0 }, ink, "middle");
    square + &label(x + size / 2.0 - 0.5, y + size / 2.0 + 3.5, &style, &format!("{:.0}", 100.0 * score))
}

/// Nearly white at an even score, and a side's full colour where it always wins.
fn heat(score: f64) -> String {
    let colour = SIDES[usize::from(score < 0.5)];
    let depth = 2.0 * (score - 0.5).abs();
    let channel = |at: usize| {
        let full = f64::from(u8::from_str_radix(&colour[at..at + 2], 16).unwrap_or(0));
        (244.0 + (full - 244.0) * depth).round() as u8
    };
    format!("#{:02x}{:02x}{:02x}", channel(1), channel(3), channel(5))
}
