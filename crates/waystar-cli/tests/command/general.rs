//! What holds for the command as a whole.

use crate::support::{Folder, Run};

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Folder::new().run(&format!("completions {shell}")).exits(0).prints("completions");
    }
    Folder::new().run("completions cmd").refused(&["cmd", "bash"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    assert_eq!(Run::of(folder.command("completions bash").stdout(writer)).exits(0).stderr, "");
}
