//! What holds for the command as a whole.

use crate::support::{Folder, Run};

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Folder::new().run(&format!("completions {shell}")).exits(0).prints("completions");
    }
    Folder::new().run("completions cmd").refused(&["cmd", "bash"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_flags_and_values() {
    let script = Folder::new().run("completions bash").exits(0).stdout;
    let folder = Folder::new().with("completions", script);
    for (typed, offered) in [
        ("waystar pu", "puzzle"),
        ("waystar graph path --und", "--undirected"),
        ("waystar grid path --diagonal n", "no-corners never"),
    ] {
        let script = format!(
            "source ./completions; COMP_WORDS=({typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _waystar waystar ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        assert_eq!(Run::of(folder.program("bash").args(["-c", &script])).stdout.trim(), offered);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    assert_eq!(Run::of(folder.command("completions bash").stdout(writer)).exits(0).stderr, "");
}
