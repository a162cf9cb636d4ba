//! Running one scene of the ink script.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use bladeink::story::Story;
use bladeink::value_type::ValueType;
use downbeat_content::story::{Mood, Speaker, script};
use serde::{Deserialize, Serialize};

use super::direction::Direction;
use downbeat_view::Line;

/// All that one scene passes to the next. Saves keep these by name, rather than ink's own state,
/// so that they outlive changes to the script.
pub(crate) type Variables = BTreeMap<String, Variable>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Variable {
    Flag(bool),
    Count(i32),
    Word(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spoken {
    pub line: Line,
    pub mood: Mood,
    pub directions: Vec<Direction>,
}

pub(crate) struct Scene(Story);

impl Scene {
    pub fn open(knot: &str, variables: &Variables) -> Result<Self> {
        static COMPILED: LazyLock<String> = LazyLock::new(|| {
            bladeink_compiler::Compiler::new().compile(&script()).expect("the script is tested")
        });
        let mut story = Story::new(&COMPILED)?;
        for name in story.get_global_variables() {
            let value = match variables.get(&name) {
                Some(Variable::Flag(flag)) => ValueType::Bool(*flag),
                Some(Variable::Count(count)) => ValueType::Int(*count),
                Some(Variable::Word(word)) => ValueType::new(word.as_str()),
                None => continue,
            };
            story.set_variable(&name, &value)?;
        }
        story.choose_path_string(knot, true, None)?;
        Ok(Self(story))
    }

    /// `None` at a choice, and at the end.
    pub fn next_line(&mut self) -> Result<Option<Spoken>> {
        let mut directions = Vec::new();
        while self.0.can_continue() {
            let text = self.0.cont()?;
            // The compiler takes a line of nothing but tags as one tag.
            for tag in self.0.get_current_tags()?.iter().flat_map(|tags| tags.split('#')) {
                directions.push(Direction::read(tag)?);
            }
            if !text.trim().is_empty() {
                return Ok(Some(Spoken { directions, ..Spoken::read(text.trim()) }));
            }
        }
        Ok(None)
    }

    /// Empty unless the line just read leads to a choice.
    pub fn choices(&self) -> Vec<String> {
        self.0.get_current_choices().iter().map(|choice| choice.text.clone()).collect()
    }

    pub fn choose(&mut self, choice: usize) -> Result<()> {
        Ok(self.0.choose_choice_index(choice)?)
    }

    pub(super) fn variable(&self, name: &str) -> Option<Variable> {
        Some(match self.0.get_variable(name)? {
            ValueType::Bool(flag) => Variable::Flag(flag),
            ValueType::Int(count) => Variable::Count(count),
            ValueType::String(word) => Variable::Word(word.string),
            _ => return None,
        })
    }

    pub fn variables(&self) -> Variables {
        let named = |name: String| self.variable(&name).map(|value| (name, value));
        self.0.get_global_variables().into_iter().filter_map(named).collect()
    }
}

impl Spoken {
    pub fn narration(text: &str) -> Self {
        Self {
            line: Line { speaker: None, text: text.into() },
            mood: Mood::Calm,
            directions: Vec::new(),
        }
    }

    /// `Name (mood): words`, or else narration.
    pub fn read(text: &str) -> Self {
        let spoken = || {
            let (who, words) = text.split_once("): ")?;
            let (name, mood) = who.split_once(" (")?;
            let speaker = Speaker::ALL.into_iter().find(|speaker| speaker.name() == name)?;
            let mood = Mood::ALL.into_iter().find(|known| known.name() == mood)?;
            let line = Line { speaker: Some(speaker), text: words.into() };
            Some(Self { line, mood, directions: Vec::new() })
        };
        spoken().unwrap_or_else(|| Self::narration(text))
    }
}
