//! Shield Wall, a battle between two lines of warriors, with rules as data.
