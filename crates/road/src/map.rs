//! Pieces on any map, with players and corners numbered from 0. It decides which road ends are joined.

use crate::Refusal;
use crate::network::Network;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Way {
    #[default]
    Road,
    Ship,
}

/// A road or a ship as one of its corners sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct End {
    pub player: u32,
    pub far: u32,
    pub way: Way,
    /// Its number in the player's network.
    pub number: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Junction {
    pub owner: Option<u32>,
    ends: [End; 3],
    count: u8,
}

impl Junction {
    #[inline]
    pub fn ends(&self) -> &[End] {
        &self.ends[..self.count.into()]
    }

    /// Joins a player's ends here as the rules allow: not at an opponent's building, and a road to a ship only
    /// at the player's own.
    #[inline(always)]
    fn join(&self, player: u32, network: &mut Network) {
        let own =
            |index: usize| self.ends().get(index).filter(|end| end.player == player).map(|end| end.number);
        let may_pass = |a: usize, b: usize| {
            self.owner.map_or(self.ends[a].way == self.ends[b].way, |owner| owner == player)
        };
        network.join([own(0), own(1), own(2)], may_pass);
    }
}

/// Adds a road or a ship to a network and its two corners, and gives its number. A refusal changes nothing.
#[inline]
pub fn lay(
    network: &mut Network,
    [(a, at_a), (b, at_b)]: [(u32, &mut Junction); 2],
    player: u32,
    way: Way,
) -> Result<u8, Refusal> {
    if at_a.ends().iter().any(|end| end.far == b) {
        return Err(Refusal::SideTaken);
    }
    if at_a.count == 3 || at_b.count == 3 {
        return Err(Refusal::CornerFull);
    }
    let road = network.add().ok_or(Refusal::TooManyRoads)?;
    for (junction, far, number) in [(at_a, b, 2 * road), (at_b, a, 2 * road + 1)] {
        junction.ends[usize::from(junction.count)] = End { player, far, way, number };
        junction.count += 1;
        junction.join(player, network);
    }
    Ok(road)
}

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub junctions: Vec<Junction>,
    pub networks: Vec<Network>,
}

impl Map {
    /// Makes room for so many players and corners, and forgets any players past that.
    #[inline]
    pub fn fit(&mut self, players: usize, corners: usize) {
        self.networks.resize_with(players, Network::default);
        self.junctions.resize_with(corners, Junction::default);
    }

    #[inline]
    pub fn build(&mut self, player: u32, way: Way, a: u32, b: u32) -> Result<u8, Refusal> {
        let [at_a, at_b] =
            self.junctions.get_disjoint_mut([a as usize, b as usize]).or(Err(Refusal::SameCorner))?;
        lay(&mut self.networks[player as usize], [(a, at_a), (b, at_b)], player, way)
    }

    /// The road or ship on a side.
    pub fn piece(&self, a: u32, b: u32) -> Option<&End> {
        self.junctions[a as usize].ends().iter().find(|end| end.far == b)
    }

    /// Empties a side.
    pub fn clear(&mut self, a: u32, b: u32) {
        for (corner, far) in [(a, b), (b, a)] {
            let junction = &mut self.junctions[corner as usize];
            let Some(index) = junction.ends().iter().position(|end| end.far == far) else { return };
            let End { player, number, .. } = junction.ends[index];
            junction.ends.copy_within(index + 1.., index);
            junction.count -= 1;
            let network = &mut self.networks[player as usize];
            network.remove(number / 2);
            junction.join(player, network);
        }
    }

    /// Gives a corner to a player, who may have it already.
    pub fn settle(&mut self, player: u32, corner: u32) -> Result<(), Refusal> {
        if self.junctions[corner as usize].owner.is_some_and(|owner| owner != player) {
            return Err(Refusal::CornerTaken);
        }
        self.set_owner(corner, Some(player));
        Ok(())
    }

    pub fn set_owner(&mut self, corner: u32, owner: Option<u32>) {
        let junction = &mut self.junctions[corner as usize];
        junction.owner = owner;
        junction
            .ends()
            .iter()
            .for_each(|end| junction.join(end.player, &mut self.networks[end.player as usize]));
    }

    /// The one player, if any, whose length a building of `owner` on this corner can change. It takes two ends
    /// to make a joint, and a corner has room for three.
    pub fn swayed_by(&self, corner: u32, owner: u32) -> Option<u32> {
        let ends = self.junctions[corner as usize].ends();
        let pairs =
            [(0, 1), (0, 2), (1, 2)].into_iter().filter_map(|(a, b)| Some((ends.get(a)?, ends.get(b)?)));
        let mut joints = pairs.filter(|(a, b)| a.player == b.player);
        joints.find(|(a, b)| (a.player == owner) != (a.way == b.way)).map(|(a, _)| a.player)
    }

    /// For each player, the corner at each end in their network.
    pub fn corners_of_ends(&self) -> Vec<Vec<u32>> {
        let mut all = vec![Vec::new(); self.networks.len()];
        for (corner, junction) in (0..).zip(&self.junctions) {
            for end in junction.ends() {
                let (corners, number) = (&mut all[end.player as usize], usize::from(end.number));
                corners.resize(corners.len().max(number + 1), 0);
                corners[number] = corner;
            }
        }
        all
    }
}
