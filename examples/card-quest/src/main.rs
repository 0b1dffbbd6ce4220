//! Card Quest.

fn main() {}
