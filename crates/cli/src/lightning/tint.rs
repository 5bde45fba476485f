//! The `--tint` option.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use niblick_lightning::Tint;

pub fn parser() -> impl TypedValueParser<Value = Tint> {
    let named = |name: String| Tint::ALL.iter().copied().find(|tint| tint.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Tint::ALL.iter().map(|tint| tint.name())).map(named)
}
