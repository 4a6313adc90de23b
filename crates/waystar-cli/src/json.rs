//! Results for programs.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use waystar::{Expansion, Reason};
use waystar_request::Verdict;

use crate::failure::Result;
use crate::output::Stdout;

/// Prints `value` as one line of JSON.
pub fn print(value: &impl Serialize) -> Result<()> {
    let mut out = Stdout::for_programs();
    write_line(&mut out, value)?;
    Ok(out.flush()?)
}

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// A number at full precision that has no `.0` when it is whole. An infinite one is null.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const EXACT_UP_TO: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        if self.0.fract() == 0.0 && self.0.abs() <= EXACT_UP_TO {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// An array written straight from an iterator, so that a long path is never copied.
pub struct Each<Items>(pub Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for Each<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// The result of a search. `details` is a struct whose fields (`path`, `trace`, …) join the rest.
pub fn result(verdict: &Verdict, details: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Fields<Details> {
        status: &'static str,
        reason: Option<&'static str>,
        cost: Option<Number>,
        optimal: bool,
        algorithm: &'static str,
        expanded: u64,
        #[serde(flatten)]
        details: Details,
    }

    Fields {
        status: verdict.status.name(),
        reason: verdict.reason.map(Reason::name),
        cost: verdict.cost.map(Number),
        optimal: verdict.optimal,
        algorithm: verdict.algorithm.name(),
        expanded: verdict.expanded,
        details,
    }
}

/// The value of a result's `trace`, with each state written as `show` gives it.
pub fn trace<'a, State, Cost: Copy + Into<f64>, Shown: Serialize>(
    expansions: &'a [Expansion<State, Cost>],
    show: impl Fn(&'a State) -> Shown + Copy,
) -> impl Serialize {
    #[derive(Serialize)]
    struct Scored<Shown> {
        state: Shown,
        g: Number,
        h: Number,
        f: Number,
    }

    #[derive(Serialize)]
    struct Step<Shown, Generated> {
        #[serde(flatten)]
        expanded: Scored<Shown>,
        parent: Option<Shown>,
        generated: Generated,
    }

    let scored = move |state: &'a State, scores: [Cost; 3]| {
        let [g, h, f] = scores.map(|score| Number(score.into()));
        Scored { state: show(state), g, h, f }
    };
    Each(expansions.iter().map(move |step| Step {
        expanded: scored(&step.state, [step.g, step.h, step.f]),
        parent: step.parent.as_ref().map(show),
        generated: Each(
            step.generated.iter().map(move |next| scored(&next.state, [next.g, next.h, next.f])),
        ),
    }))
}
