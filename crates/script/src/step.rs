//! What a script asks of the game, and what the game answers.

use crate::{Text, Value};
use alloc::{string::String, vec::Vec};
use core::fmt;

/// What a script asks of the game. Unless it says otherwise, the reply is [`Reply::Done`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Show a line of dialogue.
    Say {
        /// Who says it.
        speaker: Option<Text>,
        /// What they say.
        text: Text,
    },
    /// Let the player choose, and reply [`Reply::Chose`].
    Choice {
        /// Who asks.
        speaker: Option<Text>,
        /// What they ask.
        prompt: Option<Text>,
        /// The options whose conditions hold. There is at least one.
        options: Vec<Text>,
    },
    /// Fight, and reply [`Reply::Won`] or [`Reply::Lost`].
    Battle {
        /// The name of the enemy.
        enemy: String,
    },
    /// Put items into the bag.
    Give {
        /// The name of the item.
        item: String,
        /// How many.
        count: u32,
    },
    /// Take items out of the bag.
    Take {
        /// The name of the item.
        item: String,
        /// How many.
        count: u32,
    },
    /// Look in the bag, and reply [`Reply::Count`].
    CheckItem {
        /// The name of the item.
        item: String,
    },
    /// Show a message that nobody speaks.
    Notice {
        /// The message.
        text: Text,
    },
    /// Change the background.
    Background {
        /// The picture as the script names it, or `None` for no picture.
        picture: Option<String>,
    },
    /// Change the music.
    Music {
        /// The track as the script names it, or `None` for silence.
        track: Option<String>,
    },
    /// Go to a scene. The script goes on after the reply.
    Scene {
        /// The name of the scene.
        name: String,
        /// Where in it the player arrives.
        arrival: Option<String>,
    },
    /// Open a screen. Once it has closed, reply [`Reply::Done`] or [`Reply::Value`].
    Open {
        /// The name of the screen.
        screen: String,
    },
    /// Do one of the game's own commands, and reply [`Reply::Done`] or [`Reply::Value`].
    Command {
        /// The name as `@command` declares it.
        name: String,
        /// What follows the name.
        arguments: Vec<Value>,
    },
    /// The script is over. It takes no reply.
    End,
}

/// The game's answer to a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Reply {
    /// The step is over. After a screen or a game's command, this unsets the variable `result`.
    Done,
    /// The player took the option at this index.
    Chose(usize),
    /// The battle was won. The next step sets the variables `won` and `lost`.
    Won,
    /// The battle was lost.
    Lost,
    /// The bag holds this many of the item.
    Count(u32),
    /// The screen or command gave this, which the next step puts in the variable `result`.
    Value(Value),
}

/// The replies that a step takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub(crate) enum Expected {
    Done,
    Choice { options: usize },
    Battle,
    Count { item: String },
    Result,
}

impl Expected {
    pub(crate) fn after(step: &Step) -> Self {
        match step {
            Step::Choice { options, .. } => Self::Choice {
                options: options.len(),
            },
            Step::Battle { .. } => Self::Battle,
            Step::CheckItem { item } => Self::Count { item: item.clone() },
            Step::Open { .. } | Step::Command { .. } => Self::Result,
            _ => Self::Done,
        }
    }

    pub(crate) fn takes(&self, reply: &Reply) -> bool {
        match (self, reply) {
            (Self::Choice { options }, Reply::Chose(index)) => index < options,
            (Self::Done | Self::Result, Reply::Done)
            | (Self::Battle, Reply::Won | Reply::Lost)
            | (Self::Count { .. }, Reply::Count(_))
            | (Self::Result, Reply::Value(_)) => true,
            _ => false,
        }
    }
}

/// A reply did not fit the step that waits. The script is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongReply {
    /// The reply that was refused.
    pub reply: Reply,
    pub(crate) expected: Option<Expected>,
}

impl fmt::Display for WrongReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the script got the reply `{:?}`, but ", self.reply)?;
        match self.expected {
            None => f.write_str("no step waits for one"),
            Some(Expected::Done) => f.write_str("expected `Done`"),
            Some(Expected::Choice { options }) => {
                write!(f, "expected `Chose` with an index below {options}")
            }
            Some(Expected::Battle) => f.write_str("expected `Won` or `Lost`"),
            Some(Expected::Count { .. }) => f.write_str("expected `Count`"),
            Some(Expected::Result) => f.write_str("expected `Done` or `Value`"),
        }
    }
}

impl core::error::Error for WrongReply {}
