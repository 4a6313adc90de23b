//! The labelled lines that sum up a result for a person.

use std::fmt::{self, Display};
use std::time::Duration;

use waystar::{Reason, Status};
use waystar_request::Verdict;

use crate::numbers;
use crate::output::{CAUTION, FAINT, STRONG};

/// Facts in two columns, and then a warning if there is one. Print it with `write!`.
#[derive(Default)]
pub struct Summary {
    facts: Vec<(&'static str, String)>,
    warning: Option<String>,
}

impl Summary {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn fact(&mut self, label: &'static str, value: impl Display) -> &mut Self {
        self.facts.push((label, value.to_string()));
        self
    }

    /// The cost of the path, if there is one, and the number of its steps.
    pub fn cost(&mut self, verdict: &Verdict, steps: usize) -> &mut Self {
        self.cost_in(verdict, steps, ["step", "steps"])
    }

    /// Like [`cost`](Self::cost), with another name for one step and for many.
    pub fn cost_in(&mut self, verdict: &Verdict, steps: usize, names: [&str; 2]) -> &mut Self {
        let Some(cost) = verdict.cost else { return self };
        let steps = numbers::counted(steps as u64, names[0], names[1]);
        let cheapest = verdict.optimal && verdict.status == Status::Found;
        let claim = if cheapest { ", the cheapest there is" } else { "" };
        self.fact("cost", format!("{STRONG}{}{STRONG:#} in {steps}{claim}", numbers::cost(cost)))
    }

    /// The work that the search did, and the usual warning if its outcome calls for one.
    pub fn search(&mut self, verdict: &Verdict, time: Duration) -> &mut Self {
        let expanded = numbers::counted(verdict.expanded, "expansion", "expansions");
        self.warning = warning(verdict);
        self.fact("search", format!("{}, {expanded}, {}", verdict.algorithm, numbers::time(time)))
    }

    /// Sets the warning, in place of the usual one.
    pub fn warn(&mut self, warning: impl Display) -> &mut Self {
        self.warning = Some(warning.to_string());
        self
    }
}

impl Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.facts.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        for (label, value) in &self.facts {
            writeln!(formatter, "{FAINT}{label:width$}{FAINT:#}  {value}")?;
        }
        match &self.warning {
            Some(warning) => writeln!(formatter, "\n{CAUTION}{warning}{CAUTION:#}"),
            None => Ok(()),
        }
    }
}

fn warning(verdict: &Verdict) -> Option<String> {
    let Some(reason) = verdict.reason else {
        return (!verdict.optimal).then(|| "This path may not be the cheapest.".to_owned());
    };
    let cause = match reason {
        Reason::StartBlocked => "the start is blocked",
        Reason::GoalBlocked => "the goal is blocked",
        Reason::Disconnected => "nothing connects the start to the goal",
        Reason::Budget => "--max-expansions",
        Reason::MaxCost => "--max-cost",
        Reason::Memory => "--max-memory",
        other => other.name(),
    };
    Some(match verdict.status {
        Status::Partial => format!("This path only comes as near as it can: {cause}."),
        Status::Unreachable => format!("There is no path: {cause}."),
        _ => format!("The search stopped at {cause}. There may still be a path."),
    })
}
