//! The macro that declares nested states.

/// Declares an enum of states, with each state's children in braces, and implements
/// [`Nesting`](crate::Nesting) for it.
///
/// The first child is the initial one. `: Shallow` or `: Deep` gives a state
/// [`History`](crate::History). The enum must derive `Clone`, `Copy` and `PartialEq`. Its variants
/// are numbered from the innermost level outwards.
///
/// ```
/// use kelapa_fsm::Nesting;
///
/// kelapa_fsm::states! {
///     #[derive(Clone, Copy, Debug, PartialEq)]
///     pub enum Hero {
///         Alive: Deep {
///             Grounded { Idle, Running },
///             Airborne,
///         },
///         Dead,
///     }
/// }
///
/// assert_eq!(Hero::Running.parent(), Some(Hero::Grounded));
/// assert_eq!(Hero::Alive.initial(), Some(Hero::Grounded));
/// ```
#[macro_export]
macro_rules! states {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident { $($states:tt)+ }) => {
        $crate::__levels!([$(#[$attribute])* $visibility enum $name] [] (Option::None) { $($states)+ });
    };
}

/// Peels off a level at a time. It is given the enum's head, the levels so far, and each parent
/// with its children.
#[doc(hidden)]
#[macro_export]
macro_rules! __levels {
    ($head:tt [$($outer:tt)*] $(
        $parent:tt { $($(#[$attribute:meta])* $state:ident $(: $history:ident)? $({ $($children:tt)+ })?),+ $(,)? }
    )+) => {
        $crate::__levels!(
            $head
            [[$($(($(#[$attribute])* $state in $parent $(: $history)? $({ $($children)+ })?))+)+] $($outer)*]
            $($($((Option::Some(Self::$state)) { $($children)+ })?)+)+
        );
    };
    ([$(#[$enum_attribute:meta])* $visibility:vis enum $name:ident] [$([$((
        $(#[$attribute:meta])* $state:ident in ($parent:expr) $(: $history:ident)?
        $({ $(#[$_first_attribute:meta])* $first:ident $($_others:tt)* })?
    ))+])+]) => {
        $(#[$enum_attribute])*
        $visibility enum $name {
            $($($(#[$attribute])* $state,)+)+
        }

        const _: () = {
            const LEVELS: usize = [$([$($name::$state),+].len()),+].len();

            // Tables, since a `match` that is inlined becomes jumps that the CPU cannot predict.
            impl $crate::Nesting for $name {
                const HISTORY: &'static [(Self, $crate::History)] =
                    &[$($($((Self::$state, $crate::History::$history),)?)+)+];

                #[inline]
                fn parent(self) -> Option<Self> {
                    (const { &[$($($parent,)+)+] })[self as usize]
                }

                #[inline]
                fn initial(self) -> Option<Self> {
                    // Element 0 is the first child if there is one, and otherwise the `None`.
                    (const { &[$($([$(Option::Some(Self::$first),)? Option::None][0],)+)+] })[self as usize]
                }

                #[inline(always)]
                fn levels(self) -> usize {
                    LEVELS
                }

                #[inline(always)]
                fn at(self, level: usize) -> Option<Self> {
                    const STATES: &[$name] = &[$($($name::$state,)+)+];
                    if LEVELS == 1 {
                        return (level == 0).then_some(self);
                    }
                    let paths = const {
                        let parents: &[Option<Self>] = &[$($($parent,)+)+];
                        let mut paths = [[Option::None; LEVELS]; STATES.len()];
                        let mut index = STATES.len();
                        // A parent comes after its children, so its path is ready for them.
                        while index > 0 {
                            index -= 1;
                            let mut path = match parents[index] {
                                Option::Some(parent) => paths[parent as usize],
                                Option::None => [Option::None; LEVELS],
                            };
                            let mut level = 0;
                            while path[level].is_some() {
                                level += 1;
                            }
                            path[level] = Option::Some(STATES[index]);
                            paths[index] = path;
                        }
                        &{ paths }
                    };
                    *paths[self as usize].get(level)?
                }

                // Each level gets its own copy of a hook, from which the compiler drops the other
                // levels' arms.
                #[inline(always)]
                fn ask_outwards<T>(self, mut ask: impl FnMut(usize, Self) -> Option<T>) -> Option<T> {
                    let mut level = LEVELS;
                    let mut state = Option::Some(self);
                    $(level -= 1;
                    if let Option::Some(asked @ ($(Self::$state)|+)) = state {
                        if let answer @ Option::Some(_) = ask(level, asked) {
                            return answer;
                        }
                        state = $crate::Nesting::parent(asked);
                    })+
                    // Nothing else reads the outermost level's parent.
                    _ = state;
                    Option::None
                }
            }
        };
    };
    ($($_:tt)*) => {
        compile_error!(
            "expected states such as `Alive: Deep { Idle, Running }, Dead`; for states with data, implement `Nesting` by hand"
        );
    };
}
