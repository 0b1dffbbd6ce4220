//! The stack and the nested machine.

mod nested;
mod stack;
mod states;
