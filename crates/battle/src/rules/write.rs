//! Rules back into a rules file.

use super::{Aura, Roster, Rules, Unit};

impl Rules {
    /// A rules file that [`from_toml`](Self::from_toml) reads back as these rules.
    pub fn to_toml(&self) -> String {
        let rosters = self.rosters();
        let one = self.0.has_one_roster();
        let mut text = format!("reach = {}\nclose_ranks = {}\n", self.reach(), self.close_ranks());
        if one {
            text += &troops(&rosters[0]);
        }
        for roster in rosters {
            let name = string(roster.name());
            let adjective = string(roster.adjective());
            text += &format!("\n[[sides]]\nname = {name}\nadjective = {adjective}\n");
            if !one {
                text += &troops(roster);
            }
        }
        text
    }
}

fn troops(roster: &Roster) -> String {
    let unit = |unit: &Unit| {
        let name = unit.name().map_or(String::new(), |name| format!(" name = {},", string(name)));
        let reach = unit.reach.map_or(String::new(), |reach| format!(", reach = {reach}"));
        let figures = optional("cost", unit.cost, 1) + &optional("armor", unit.armor, 0) + &reach;
        format!(
            "    {{ letter = \"{}\",{name} health = {}, damage = {}{figures} }},\n",
            unit.letter(),
            unit.health,
            unit.damage
        )
    };
    let aura = |aura: &Aura| {
        let figures = optional("damage", aura.damage, 0)
            + &optional("shield", aura.shield, 0)
            + &optional("radius", aura.radius, 1);
        format!(
            "    {{ from = \"{}\", to = \"{}\"{figures} }},\n",
            roster.spell(aura.from),
            roster.spell(aura.to)
        )
    };
    format!(
        "units = [\n{}]\nauras = [\n{}]\n",
        roster.units.iter().map(unit).collect::<String>(),
        roster.auras.iter().map(aura).collect::<String>()
    )
}

/// A key and its figure, unless that is the default.
fn optional(key: &str, figure: impl Into<i32>, default: i32) -> String {
    let figure = figure.into();
    if figure == default { String::new() } else { format!(", {key} = {figure}") }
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
