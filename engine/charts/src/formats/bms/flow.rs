//! Which lines of a BMS count, among the blocks of `#RANDOM`, `#IF` and `#SWITCH`.
//!
//! Every roll of the dice is a 1, so that a chart has the same notes on each play and for each
//! player, and its scores and replays hold.

use crate::formats::number::leading_number;

const ROLL: i64 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Random,
    If,
    Switch,
}

struct Block {
    kind: Kind,
    /// The roll that its conditions are compared with.
    roll: i64,
    /// Whether the lines around it count.
    is_reached: bool,
    is_live: bool,
    /// Whether a branch of it has been taken.
    is_settled: bool,
}

#[derive(Default)]
pub(super) struct Flow {
    blocks: Vec<Block>,
}

impl Flow {
    pub fn is_live(&self) -> bool {
        self.blocks.last().is_none_or(|block| block.is_live)
    }

    pub fn depth(&self) -> usize {
        self.blocks.len()
    }

    /// Whether `command`, in upper case, was one of flow. Real files leave blocks unclosed and
    /// misspell their ends, and the players forgive it.
    pub fn follow(&mut self, command: &str, value: &str) -> bool {
        let number = || leading_number(value).map_or(0, |(number, _)| number as i64);
        match command {
            "RANDOM" | "RONDAM" | "SETRANDOM" => {
                self.blocks.pop_if(|block| block.kind == Kind::Random);
                self.open(Kind::Random, if command == "SETRANDOM" { number() } else { ROLL });
            }
            "SWITCH" => self.open(Kind::Switch, ROLL),
            "SETSWITCH" => self.open(Kind::Switch, number()),
            "IF" => {
                self.blocks.pop_if(|block| block.kind == Kind::If);
                self.open(Kind::If, self.blocks.last().map_or(ROLL, |block| block.roll));
                self.branch(Kind::If, Some(number()));
            }
            "ELSEIF" => self.branch(Kind::If, Some(number())),
            "ELSE" => self.branch(Kind::If, None),
            "CASE" => self.branch(Kind::Switch, Some(number())),
            "DEF" => self.branch(Kind::Switch, None),
            "SKIP" if self.is_live() => self.skip(),
            "SKIP" => {}
            "ENDIF" | "IFEND" | "END" => self.close(Kind::If),
            "ENDRANDOM" => self.close(Kind::Random),
            "ENDSW" => self.close(Kind::Switch),
            _ => return false,
        }
        true
    }

    fn open(&mut self, kind: Kind, roll: i64) {
        let is_reached = self.is_live();
        let is_live = is_reached && kind == Kind::Random;
        self.blocks.push(Block { kind, roll, is_reached, is_live, is_settled: false });
    }

    fn innermost(&self, kind: Kind) -> Option<usize> {
        self.blocks.iter().rposition(|block| block.kind == kind)
    }

    fn close(&mut self, kind: Kind) {
        self.blocks.truncate(self.innermost(kind).unwrap_or(usize::MAX));
    }

    /// With no `number`, it is the branch for every other roll. A case falls through to the next.
    fn branch(&mut self, kind: Kind, number: Option<i64>) {
        let Some(index) = self.innermost(kind) else { return };
        self.blocks.truncate(index + 1);
        let block = &mut self.blocks[index];
        let is_taken = !block.is_settled && number.is_none_or(|number| number == block.roll);
        block.is_settled |= is_taken;
        block.is_live = block.is_reached && is_taken || kind == Kind::Switch && block.is_live;
    }

    fn skip(&mut self) {
        let Some(index) = self.innermost(Kind::Switch) else { return };
        self.blocks[index].is_live = false;
        for inner in &mut self.blocks[index + 1..] {
            (inner.is_reached, inner.is_live) = (false, false);
        }
    }
}
