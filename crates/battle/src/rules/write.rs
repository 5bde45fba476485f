//! Rules back into a rules file.

use super::{Aura, Roster, Rules, Unit};

impl Rules {
    /// A rules file that [`from_toml`](Self::from_toml) reads back as these rules.
    pub fn to_toml(&self) -> String {
        let sides = self.rosters().each_ref().map(side).concat();
        format!("reach = {}\nclose_ranks = {}\n{sides}", self.reach(), self.close_ranks())
    }
}

fn side(roster: &Roster) -> String {
    let unit = |unit: &Unit| {
        let name = unit.name().map_or(String::new(), |name| format!(" name = {},", string(name)));
        format!(
            "    {{ letter = \"{}\",{name} health = {}, damage = {} }},\n",
            unit.letter(),
            unit.health,
            unit.damage
        )
    };
    let aura = |aura: &Aura| {
        let figure = |key, figure| if figure > 0 { format!(", {key} = {figure}") } else { String::new() };
        let figures = figure("damage", aura.damage) + &figure("shield", aura.shield);
        format!(
            "    {{ from = \"{}\", to = \"{}\"{figures} }},\n",
            roster.spell(aura.from),
            roster.spell(aura.to)
        )
    };
    format!(
        "\n[[sides]]\nname = {}\nadjective = {}\nunits = [\n{}]\nauras = [\n{}]\n",
        string(roster.name()),
        string(roster.adjective()),
        roster.units.iter().map(unit).collect::<String>(),
        roster.auras.iter().map(aura).collect::<String>()
    )
}

/// A TOML string that is safe to show on a terminal.
fn string(text: &str) -> String {
    let character = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_alphanumeric() || c.is_ascii_graphic() || c == ' ' => c.into(),
        _ => format!("\\U{:08X}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(character).collect::<String>())
}
