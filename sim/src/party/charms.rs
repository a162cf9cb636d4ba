//! Charms, each with a gain and a cost. None changes a timing window.

/// How many are worn at once.
pub const CHARM_SLOTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charm {
    Earplugs,
    WoollyMitts,
    Setlist,
    Metronome,
    Thermos,
    BuskersHat,
    Umbrella,
    TicketPunch,
    LuckyPick,
    TuningFork,
    Megaphone,
    SpareStrings,
}

/// What a charm can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stat {
    Health,
    Harm,
    /// From obstacles and tricks. Nothing softens a miss, or mashing would pay.
    Knocks,
    Healing,
    Wound,
    PerfectWound,
    GoodWound,
    TrickWound,
    FoilWound,
    SkillHits,
    SkillPower,
    Experience,
    Loot,
}

struct Terms {
    name: &'static str,
    price: i64,
    gain: Change,
    cost: Change,
}

/// A stat, the percentage that it becomes, and that in words.
type Change = (Stat, i64, &'static str);

impl Charm {
    /// In the order that shops come to stock them.
    pub const ALL: [Self; 12] = [
        Self::Earplugs,
        Self::WoollyMitts,
        Self::Setlist,
        Self::Metronome,
        Self::Thermos,
        Self::BuskersHat,
        Self::Umbrella,
        Self::TicketPunch,
        Self::LuckyPick,
        Self::TuningFork,
        Self::Megaphone,
        Self::SpareStrings,
    ];

    /// Saves depend on the names, and on the prices, since they keep only what was ever found.
    #[rustfmt::skip]
    const fn terms(self) -> Terms {
        use Stat::*;
        let (name, price, gain, cost) = match self {
            Self::Earplugs => ("Earplugs", 6,
                (Health, 125, "A quarter more health"), (SkillHits, 120, "Skills take a fifth more hits")),
            Self::WoollyMitts => ("Woolly Mitts", 8,
                (GoodWound, 140, "Goods wound 40% more"), (PerfectWound, 90, "Perfects wound 10% less")),
            Self::Setlist => ("Setlist", 10,
                (Experience, 150, "Half as much experience again"), (Health, 85, "15% less health")),
            Self::Metronome => ("Metronome", 12,
                (PerfectWound, 125, "Perfects wound a quarter more"), (GoodWound, 75, "Goods wound a quarter less")),
            Self::Thermos => ("Thermos", 15,
                (Healing, 200, "Streaks heal twice as fast"), (SkillPower, 75, "Skills are a quarter weaker")),
            Self::BuskersHat => ("Busker's Hat", 8,
                (Loot, 200, "Foes drop twice the grace notes"), (Experience, 75, "A quarter less experience")),
            Self::Umbrella => ("Umbrella", 14,
                (Knocks, 0, "Obstacles and bosses' tricks do not hurt"), (Wound, 90, "Hits wound 10% less")),
            Self::TicketPunch => ("Ticket Punch", 16,
                (FoilWound, 300, "Foiling a boss wounds it three times over"), (Wound, 90, "Hits wound 10% less")),
            Self::LuckyPick => ("Lucky Pick", 20,
                (Wound, 110, "Hits wound 10% more"), (Harm, 120, "Faults hurt 20% more")),
            Self::TuningFork => ("Tuning Fork", 18,
                (TrickWound, 180, "Hits during a boss's trick wound 80% more"), (Wound, 88, "Hits wound 12% less")),
            Self::Megaphone => ("Megaphone", 22,
                (SkillPower, 200, "Skills are twice as strong"), (SkillHits, 115, "Skills take 15% more hits")),
            Self::SpareStrings => ("Spare Strings", 25,
                (SkillHits, 67, "Skills take a third fewer hits"), (Healing, 60, "Streaks heal 40% less")),
        };
        Terms { name, price, gain, cost }
    }

    pub const fn name(self) -> &'static str {
        self.terms().name
    }

    /// In grace notes.
    pub const fn price(self) -> i64 {
        self.terms().price
    }

    pub const fn gain(self) -> &'static str {
        self.terms().gain.2
    }

    pub const fn cost(self) -> &'static str {
        self.terms().cost.2
    }

    pub(super) fn applied(self, stat: Stat, value: i64) -> i64 {
        let Terms { gain, cost, .. } = self.terms();
        let change = [gain, cost].into_iter().find(|(changed, ..)| *changed == stat);
        change.map_or(value, |(_, percent, _)| value * percent / 100)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Charms([bool; Charm::ALL.len()]);

impl Charms {
    pub fn has(self, charm: Charm) -> bool {
        self.0[charm as usize]
    }

    pub fn iter(self) -> impl Iterator<Item = Charm> {
        Charm::ALL.into_iter().filter(move |charm| self.has(*charm))
    }

    pub(super) fn set(&mut self, charm: Charm, is_in: bool) {
        self.0[charm as usize] = is_in;
    }
}

impl FromIterator<Charm> for Charms {
    fn from_iter<I: IntoIterator<Item = Charm>>(charms: I) -> Self {
        let mut set = Self::default();
        charms.into_iter().for_each(|charm| set.set(charm, true));
        set
    }
}
