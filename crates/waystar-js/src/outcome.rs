//! What a search found, as a plain object.

use waystar::Expansion;
use waystar_request::Verdict;

use crate::bridge::{Give, List, Name, give_record};

/// The properties that every result has, and those that are added to them.
pub struct Report(usize);

impl Report {
    #[inline(never)]
    pub fn new(verdict: Verdict) -> Self {
        Self(0)
            .with("status", Name(verdict.status.name()))
            .with("reason", verdict.reason.map(|reason| Name(reason.name())))
            .with("cost", verdict.cost)
            .with("optimal", verdict.optimal)
            .with("algorithm", Name(verdict.algorithm.name()))
            .with("expanded", verdict.expanded)
    }

    pub fn with(self, name: &'static str, value: impl Give) -> Self {
        Name(name).give();
        value.give();
        Self(self.0 + 1)
    }

    pub fn with_any(self, name: &'static str, value: Option<impl Give>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    /// `show` gives a state its form.
    pub fn with_trace<State, Cost: Give + Copy, Shown: Give>(
        self,
        trace: Option<Vec<Expansion<State, Cost>>>,
        show: impl Fn(&State) -> Shown + Copy,
    ) -> Self {
        let expansion = |step: Expansion<State, Cost>| {
            record! {
                state: show(&step.state),
                g: step.g,
                h: step.h,
                f: step.f,
                parent: step.parent.as_ref().map(show),
                generated: List(step.generated.iter().map(|next| {
                    record! { state: show(&next.state), g: next.g, h: next.h, f: next.f }
                })),
            }
        };
        self.with_any("trace", trace.map(|trace| List(trace.into_iter().map(expansion))))
    }
}

/// Its properties are on the stack already, so a report is the last thing that an operation makes.
impl Give for Report {
    fn give(self) {
        give_record(self.0);
    }
}
