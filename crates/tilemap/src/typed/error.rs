//! Why properties do not fit a type.

use crate::Properties;
use alloc::{format, string::String, string::ToString};
use core::fmt::{self, Display};
use kelapa_source::Nearest;

#[derive(Debug)]
pub(super) struct Error {
    /// The way to the field, such as `.loot[2].kind`.
    path: String,
    fault: Fault,
}

#[derive(Debug)]
enum Fault {
    /// The properties have not yet been searched for a name like this one.
    Missing(&'static str),
    Worded(String),
}

impl Error {
    /// The same fault, as the holder of the field or the item sees it.
    pub(super) fn within(mut self, step: impl Display) -> Self {
        self.path = format!("{step}{}", self.path);
        self
    }

    /// Words the lack of a field, with the names among `members` that come closest.
    pub(super) fn among(mut self, members: &Properties) -> Self {
        let Fault::Missing(field) = self.fault else {
            return self;
        };
        let nearest = Nearest::new(field, members.iter().map(|(name, _)| name));
        self.fault = Fault::Worded(match members.get(field) {
            Some(_) => "it was left empty".into(),
            None => format!("there is no such property{nearest}"),
        });
        self.within(format_args!(".{field}"))
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self {
            path: String::new(),
            fault: Fault::Worded(message.to_string()),
        }
    }

    fn missing_field(field: &'static str) -> Self {
        Self {
            path: String::new(),
            fault: Fault::Missing(field),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = self.path.strip_prefix('.') {
            write!(f, "field `{path}`: ")?;
        }
        match &self.fault {
            Fault::Missing(field) => write!(f, "there is no property `{field}`"),
            Fault::Worded(message) => f.write_str(message),
        }
    }
}

impl core::error::Error for Error {}
