//! States on top of each other.

mod state;

pub use state::{Next, State};

use core::fmt;

/// Up to `DEPTH` states, of which the top one runs.
///
/// ```
/// use kelapa_fsm::{Next, Stack, State};
///
/// struct Countdown;
///
/// impl State<u32> for Countdown {
///     type Outcome = ();
///
///     fn run(&mut self, left: &mut u32) -> Next<Self> {
///         *left -= 1;
///         if *left == 0 { Next::Quit } else { Next::Stay }
///     }
/// }
///
/// let mut left = 3;
/// let mut stack: Stack<Countdown> = Stack::start(Countdown, &mut left);
/// stack.run(&mut left)?;
/// assert_eq!(left, 0);
/// # Ok::<(), kelapa_fsm::StackFull<Countdown>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Stack<S, const DEPTH: usize = 8> {
    states: heapless::Vec<S, DEPTH>,
}

impl<S, const DEPTH: usize> Stack<S, DEPTH> {
    /// Enters the first state.
    pub fn start<C: ?Sized>(mut first: S, context: &mut C) -> Self
    where
        S: State<C>,
    {
        first.enter(context);
        Self {
            states: heapless::Vec::from_array([first]),
        }
    }

    /// Runs the top state once, and does what it asks. A stack that has ended does nothing.
    ///
    /// # Errors
    /// Fails if the state pushes another onto a full stack.
    pub fn step<C: ?Sized>(&mut self, context: &mut C) -> Result<(), StackFull<S>>
    where
        S: State<C>,
    {
        let Some(top) = self.states.last_mut() else {
            return Ok(());
        };
        let next = top.run(context);
        self.apply(next, context)
    }

    /// Steps until the stack ends.
    ///
    /// # Errors
    /// Stops if a state pushes another onto a full stack.
    pub fn run<C: ?Sized>(&mut self, context: &mut C) -> Result<(), StackFull<S>>
    where
        S: State<C>,
    {
        while !self.has_ended() {
            self.step(context)?;
        }
        Ok(())
    }

    /// Makes a transition from outside, as when the window is closed.
    ///
    /// # Errors
    /// Fails if it pushes a state onto a full stack.
    pub fn apply<C: ?Sized>(
        &mut self,
        next: Next<S, S::Outcome>,
        context: &mut C,
    ) -> Result<(), StackFull<S>>
    where
        S: State<C>,
    {
        let next = match next {
            Next::Push(state) if self.states.is_full() => {
                return Err(StackFull {
                    state,
                    depth: DEPTH,
                });
            }
            next => next,
        };
        if !matches!(next, Next::Stay)
            && let Some(top) = self.top()
        {
            top.trace(&next, context);
        }
        let mut entering = match next {
            Next::Stay => return Ok(()),
            Next::Push(state) => {
                if let Some(top) = self.states.last_mut() {
                    top.pause(context);
                }
                state
            }
            Next::Switch(state) => {
                self.exit_top(context);
                state
            }
            Next::Pop(outcome) => {
                self.exit_top(context);
                if let Some(top) = self.states.last_mut() {
                    top.resume(outcome, context);
                }
                return Ok(());
            }
            Next::Quit => {
                while !self.has_ended() {
                    self.exit_top(context);
                }
                return Ok(());
            }
        };
        entering.enter(context);
        self.states.push(entering).map_err(|state| StackFull {
            state,
            depth: DEPTH,
        })
    }

    /// Whether no state is left.
    pub fn has_ended(&self) -> bool {
        self.states.is_empty()
    }

    /// The state that runs.
    pub fn top(&self) -> Option<&S> {
        self.states.last()
    }

    /// Every state from the bottom up, which is the order to draw them in.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    fn exit_top<C: ?Sized>(&mut self, context: &mut C)
    where
        S: State<C>,
    {
        if let Some(mut top) = self.states.pop() {
            top.exit(context);
        }
    }
}

/// A push found the stack full. No hook ran, and the stack is as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StackFull<S> {
    /// The state that did not fit.
    pub state: S,
    /// How many states the stack holds.
    pub depth: usize,
}

impl<S> fmt::Debug for StackFull<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StackFull")
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}

impl<S> fmt::Display for StackFull<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the state stack is at its limit of {} states",
            self.depth
        )
    }
}

impl<S> core::error::Error for StackFull<S> {}
