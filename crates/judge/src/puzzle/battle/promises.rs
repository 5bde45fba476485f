//! The battles that the challenge promises.

use niblick_battle::{Battle, Outcome, Rules, Side};

/// A battle under the classic rules, if it keeps the challenge's promises or need not.
pub(super) fn classic(walls: &[impl AsRef<str>; 2], beyond: bool) -> Option<Battle> {
    let [vikings, saxons] = walls.each_ref().map(AsRef::as_ref);
    let battle = Battle::new(&Rules::classic(), vikings, saxons).ok()?;
    (beyond || keeps_promises(&battle)).then_some(battle)
}

pub(super) fn keeps_promises(battle: &Battle) -> bool {
    let [vikings, saxons] = Side::BOTH.map(|side| battle.wall(side).len());
    (vikings == saxons || vikings % 2 == 1 && saxons % 2 == 1)
        && matches!(battle.fight().outcome(), Outcome::Victory(_))
}
