//! The best armies or orders against a shuffled wall.

use std::io::{self, Write};

use niblick_battle::{Contender, Ink, Ranking};

use super::chart::{self, Bar};
use super::question::{Answer, Field};
use super::trace::Pen;
use super::words::{self, count};
use crate::output;

pub enum Best {
    Army(Ranking),
    Order(Ranking),
}

impl Best {
    fn ranking(&self) -> &Ranking {
        let (Best::Army(ranking) | Best::Order(ranking)) = self;
        ranking
    }
}

impl Answer for Best {
    fn text(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let ranking = self.ranking();
        let is_army = matches!(self, Best::Army(_));
        let bar = |leader: &Contender| {
            let details =
                [is_army.then(|| format!("cost {}", leader.cost())), leader.interval().map(words::between)];
            let details: Vec<String> = details.into_iter().flatten().collect();
            Bar {
                label: leader.wall().into(),
                ink: Ink::Blow(ranking.side()),
                share: leader.score(),
                detail: (!details.is_empty()).then(|| details.join("; ")),
            }
        };
        writeln!(out, "{}\n", ranking.best().wall())?;
        chart::bars(out, pen, &ranking.leaders().iter().map(bar).collect::<Vec<_>>())?;
        let tried = count(ranking.tried(), if is_army { "army" } else { "order" });
        let proof = match (ranking.is_proven(), ranking.seed()) {
            (true, _) => format!("Proven best of {tried}."),
            (false, None) => format!("Not proven: stopped after {tried}."),
            (false, Some(_)) => format!("Not proven: the best of a search of {tried}."),
        };
        writeln!(out, "{proof} {}", words::method(ranking.battles(), ranking.seed()))
    }

    fn json(&self, mut out: &mut dyn Write) -> io::Result<()> {
        output::json_line(&mut out, self.ranking())
    }

    fn csv(&self) -> Vec<Vec<Field>> {
        let record = |leader: &Contender| {
            let [low, high] = Field::interval(leader.interval());
            let exact = Field::value(leader.interval().is_none());
            let proven = Field::value(self.ranking().is_proven());
            vec![
                Field::text(leader.wall()),
                Field::value(leader.cost()),
                Field::value(leader.score()),
                low,
                high,
                exact,
                proven,
            ]
        };
        let header = Field::header(["wall", "cost", "score", "low", "high", "exact", "proven"]);
        [header].into_iter().chain(self.ranking().leaders().iter().map(record)).collect()
    }

    fn svg(&self) -> String {
        self.ranking().svg()
    }
}
