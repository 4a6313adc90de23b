//! Runs the `console` blocks of the README and the manual, and compares what they print.
//!
//! A page's commands run in order, through `sh`, in a folder that holds a copy of `examples`.
//! Times are not compared, and `...` stands for any lines, or within a line for any text.
//! Each `waystar` in a command must exit with 0, or with 2 where the page shows an error, unless
//! the command ends in a comment such as `# exit status 1`.
//! `sh` blocks show no output: their `waystar` commands only have to succeed, and those that
//! install it are in `scripts/checks/installs`.
//!
//! `WAYSTAR_PAGE=grids` runs only the pages with that in their name. With `WAYSTAR_UPDATE=1`, an
//! output that differs is written into its page, and so are the `images/` that the commands drew.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};

use crate::support::{BINARY, Folder, repository};

const FROM_SOURCE: &str = "cargo run --release -- ";

#[test]
fn console_blocks_are_true() {
    let filter = env::var("WAYSTAR_PAGE").unwrap_or_default();
    let manual = fs::read_dir(repository().join("docs")).into_iter().flatten();
    let mut pages: Vec<PathBuf> = manual.map(|entry| entry.unwrap().path()).collect();
    pages.push(repository().join("README.md"));
    pages.retain(|page| {
        let name = page.file_name().unwrap().to_string_lossy();
        page.is_file() && name.ends_with(".md") && name.contains(&filter)
    });
    assert!(!pages.is_empty(), "no page was found");
    let faults: Vec<String> = pages.iter().flat_map(|page| check(page)).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

/// What is untrue on a page.
fn check(page: &Path) -> Vec<String> {
    let update = env::var_os("WAYSTAR_UPDATE").is_some();
    let folder = Folder::new();
    folder.program("cp").arg("-R").arg(repository().join("examples")).arg(".").status().unwrap();

    let text = fs::read_to_string(page).unwrap();
    let mut lines = text.lines().peekable();
    let (mut true_page, mut faults, mut fence) = (String::new(), Vec::new(), "");
    // Unlike faults, these are not for an update to mend.
    let mut flaws = Vec::new();
    while let Some(line) = lines.next() {
        true_page.extend([line, "\n"]);
        if line.starts_with("```") {
            fence = line;
        }
        if fence == "```sh" && line.starts_with(FROM_SOURCE) {
            let (printed, status) = shell(&folder, line);
            faults.extend((status != 0).then(|| format!("{line}\n-- prints\n{printed}")));
        }
        let Some(command) = line.strip_prefix("$ ").filter(|_| fence == "```console") else {
            continue;
        };
        let mut command = command.to_owned();
        while command.ends_with(['\\', '|']) {
            let more = lines.next().unwrap();
            command.extend(["\n", more]);
            true_page.extend([more, "\n"]);
        }
        let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
        let claimed: Vec<&str> = std::iter::from_fn(|| lines.next_if(is_output)).collect();
        let (printed, status) = shell(&folder, &command);
        let name = page.file_name().unwrap().display();
        if let Some(flaw) = flaw(&command, &claimed, status) {
            flaws.push(format!("{name}: $ {command}\n-- {flaw}, and prints\n{printed}"));
        }
        if agree(&claimed.join("\n"), &printed) {
            true_page.extend(claimed.iter().flat_map(|line| [line, "\n"]));
        } else {
            true_page.extend(printed.lines().flat_map(|line| [line.trim_end(), "\n"]));
            let claimed = claimed.join("\n");
            faults.push(format!("{name}: $ {command}\n-- says\n{claimed}\n-- prints\n{printed}"));
        }
    }
    if update {
        fs::write(page, true_page).unwrap();
        copy_pictures(&text, &folder);
        faults.clear();
    }
    [faults, flaws].concat()
}

fn flaw(command: &str, claimed: &[&str], status: i32) -> Option<String> {
    let shows_error = claimed.iter().any(|line| line.starts_with("error: "));
    let stated = command.rsplit_once("# exit status ").map(|(_, status)| status.parse().unwrap());
    let expected = stated.unwrap_or(if shows_error { 2 } else { 0 });
    if status != expected {
        return Some(format!("exits with {status}, not {expected}"));
    }
    let is_vacuous = !claimed.is_empty() && claimed.iter().all(|line| line.trim() == "...");
    is_vacuous.then(|| "expects only ..., which anything matches".to_owned())
}

/// Standard output and standard error together, as a terminal would show them, and the highest exit
/// status of the command or of any `waystar` in it, which a pipe would hide.
fn shell(folder: &Folder, command: &str) -> (String, i32) {
    if let Some(arguments) = command.strip_prefix("waystar ui") {
        return (greeting(folder, arguments), 0);
    }
    // Building from source is what the tests did already.
    let command = command.replace(FROM_SOURCE, "waystar ");
    let wrapper = r#"waystar() { "$0" "$@"; set -- $?; echo $1 >>"$STATUSES"; return $1; }"#;
    let (script, statuses) = (format!("{wrapper}; exec 2>&1\n{command}"), folder.path(".statuses"));
    fs::write(&statuses, "").unwrap();
    let mut shell = folder.program("sh");
    shell.env("HOME", folder.path("home")).env("STATUSES", &statuses).args(["-c", &script, BINARY]);
    let ended = shell.output().unwrap();
    let statuses = fs::read_to_string(statuses).unwrap();
    let statuses = statuses.lines().map(|status| status.parse().unwrap());
    (
        String::from_utf8(ended.stdout).unwrap(),
        statuses.fold(ended.status.code().unwrap(), i32::max),
    )
}

#[test]
fn a_wrong_status_or_an_empty_claim_is_a_flaw() {
    let (printed, status) = shell(&Folder::new(), "echo 'S#G' | waystar grid path - | tail -1");
    assert_eq!(status, 1, "{printed}");
    assert!(
        flaw("waystar", &["cost 3"], 1).is_some() && flaw("waystar", &["error: no"], 0).is_some()
    );
    assert!(flaw("waystar  # exit status 1", &["no path"], 1).is_none());
    assert!(flaw("waystar", &["..."], 0).is_some());
}

/// What the editor prints before it waits for Ctrl-C.
fn greeting(folder: &Folder, arguments: &str) -> String {
    let mut command = folder.command(&format!("ui --no-open {arguments}"));
    let mut editor = command.stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(editor.stdout.take().unwrap()).lines();
    let text = lines.take(2).map(|line| line.unwrap() + "\n").collect();
    editor.kill().and_then(|()| editor.wait()).unwrap();
    text
}

#[test]
fn json_blocks_are_maps() {
    let page = fs::read_to_string(repository().join("docs/map-files.md")).unwrap();
    let blocks = page.split("```json\n").skip(1).filter_map(|rest| rest.split("```").next());
    let read = |block| Folder::new().run_with_input("grid path - --from 0,0 --to 2,1", block);
    let runs: Vec<_> = blocks.map(|block| read(block).exits(0).prints("json")).collect();
    assert!(!runs.is_empty());
}

fn copy_pictures(page: &str, folder: &Folder) {
    for name in page.split("images/").skip(1).filter_map(|rest| rest.split([')', '"']).next()) {
        if folder.path(name).is_file() {
            fs::copy(folder.path(name), repository().join("docs/images").join(name)).unwrap();
        }
    }
}

fn agree(claimed: &str, printed: &str) -> bool {
    let [claimed, printed] =
        [claimed, printed].map(|text| text.trim_end().lines().map(masked).collect::<Vec<_>>());
    lines_agree(&claimed, &printed)
}

fn lines_agree(claimed: &[String], printed: &[String]) -> bool {
    match claimed {
        [] => printed.is_empty(),
        [first, rest @ ..] if first.trim() == "..." => {
            (0..=printed.len()).any(|skipped| lines_agree(rest, &printed[skipped..]))
        }
        [first, rest @ ..] => {
            printed.first().is_some_and(|line| line_agrees(first, line))
                && lines_agree(rest, &printed[1..])
        }
    }
}

/// Maps are full of dots, so only three that stand before a space or end the line, and follow
/// no other map character, leave text out.
fn line_agrees(claimed: &str, printed: &str) -> bool {
    let gap = claimed.split_once(" ... ").or_else(|| Some((claimed.strip_suffix(" ...")?, "")));
    let Some((before, after)) = gap else { return claimed == printed };
    printed.strip_prefix(before).is_some_and(|rest| {
        let mut starts = rest.char_indices().map(|(index, _)| index).chain([rest.len()]);
        starts.any(|start| line_agrees(after, &rest[start..]))
    })
}

/// The line with each time, such as `41.5 µs` or `"mean_us":3.2`, and each port replaced by one word.
fn masked(line: &str) -> String {
    let in_number = |character: char| character.is_ascii_digit() || character == '.';
    let (mut masked, mut rest) = (String::new(), line.trim_end());
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(in_number);
        masked += &rest[..start];
        let unit = [" ns", " µs", " ms", " s"].iter().find_map(|unit| {
            after.strip_prefix(unit).filter(|after| !after.starts_with(char::is_alphabetic))
        });
        let is_time = unit.is_some() || masked.ends_with("_us\":") || masked.ends_with("_ms\":");
        let is_port = masked.ends_with("127.0.0.1:");
        masked += if is_time || is_port { "ANY" } else { &rest[start..rest.len() - after.len()] };
        rest = unit.unwrap_or(after);
    }
    masked + rest
}

#[test]
fn only_times_and_gaps_may_differ() {
    assert!(agree("3 steps, 41.5 µs\n...\nend", "3 steps, 1.20 ms\na\nb\nend\n"));
    assert!(agree(r#"{"mean_us":1.5, ... "a":1}"#, r#"{"mean_us":20.25,"b":2,"a":1}"#));
    assert!(!agree("3 steps", "4 steps"));
    assert!(!agree("S...G", "S.#..G"));
    assert!(!agree("a\n...\nz", "a\nb"));
    assert!(!agree("a", "a\nb"));
}
