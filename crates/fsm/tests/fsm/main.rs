//! The stack and the nested machine.

mod nested;
mod rollback;
mod stack;
mod states;
