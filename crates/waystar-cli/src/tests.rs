//! What holds for the declarations of all commands.

use std::{env, fs};

use clap::{Arg, Command, CommandFactory};

use crate::Arguments;

/// Each command that does something, with all the words that name it.
fn leaves(command: &Command, before: &str) -> Vec<(String, Command)> {
    let name = format!("{before}{}", command.get_name());
    if !command.has_subcommands() {
        return vec![(name, command.clone())];
    }
    command.get_subcommands().flat_map(|inner| leaves(inner, &format!("{name} "))).collect()
}

fn usage(argument: &Arg) -> String {
    let mut words = match (argument.get_long(), argument.get_short()) {
        (Some(long), Some(short)) => vec![format!("--{long} -{short}")],
        (Some(long), None) => vec![format!("--{long}")],
        _ => vec![argument.get_id().as_str().to_uppercase()],
    };
    if argument.get_action().takes_values() {
        let values = argument.get_possible_values();
        let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
        words.push(if names.is_empty() { "VALUE".into() } else { names.join("|") });
        let defaults = argument.get_default_values().iter();
        words.extend(defaults.map(|value| format!("default {}", value.display())));
    }
    words.extend(argument.is_required_set().then(|| "required".into()));
    words.join(" ")
}

#[test]
fn flags_are_consistent() {
    Arguments::command().debug_assert();
}

#[test]
fn every_command_has_an_example_in_its_help() {
    for (name, command) in leaves(&Arguments::command(), "") {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(help.contains("Example"), "{name} has no example");
    }
}

#[test]
fn the_flags_are_those_of_the_snapshot() {
    let mut found = Vec::new();
    for (name, command) in leaves(&Arguments::command(), "") {
        let mut flags: Vec<_> = command.get_arguments().collect();
        // Positional arguments keep their order, which is part of the interface.
        flags.sort_by_key(|argument| argument.get_long());
        found.extend(flags.into_iter().map(|argument| format!("{name} {}", usage(argument))));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../api/command.txt");
    if env::var_os("WAYSTAR_UPDATE").is_some() {
        fs::write(path, found.join("\n") + "\n").unwrap();
    }
    let snapshot = fs::read_to_string(path).unwrap();
    for (found, kept) in found.iter().zip(snapshot.lines()) {
        assert_eq!(found, kept, "see docs/stability.md");
    }
    assert_eq!(found.len(), snapshot.lines().count(), "see docs/stability.md");
}
