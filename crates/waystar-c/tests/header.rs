//! Holds the header, and C#'s declarations, to the source. `WAYSTAR_UPDATE=1` writes them anew.

use std::{env, fs};

use cbindgen::{Builder, Config, DocumentationStyle, Language, Style};

/// In the order of the header.
const FILES: [&str; 13] = [
    "code",
    "places",
    "rules",
    "options",
    "read_options",
    "result",
    "grid",
    "world",
    "queries",
    "live",
    "agents",
    "volume",
    "graph",
];

/// What the types of `pointers.rs` are to C, in words that cbindgen knows.
const POINTERS: [(&str, &str); 4] = [
    (": Array<", ": *const MaybeUninit<"),
    (": Buffer<", ": *mut MaybeUninit<"),
    (": Out<", ": *mut MaybeUninit<"),
    (": Text", ": *const c_char"),
];

fn header() -> String {
    let source = FILES.map(|name| fs::read_to_string(format!("src/{name}.rs")).unwrap()).concat();
    let source = POINTERS.iter().fold(source, |source, (ours, plain)| source.replace(ours, plain));
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    fs::write(&file, source.replace("//!", "//")).unwrap();
    let mut config =
        Config { header: Some(include_str!("preamble.txt").into()), ..Config::default() };
    config.include_guard = Some("WAYSTAR_H".into());
    (config.language, config.cpp_compat, config.style) = (Language::C, true, Style::Both);
    (config.documentation_style, config.usize_is_size_t) = (DocumentationStyle::C99, true);
    config.no_includes = true;
    config.sys_includes = ["math.h", "stdbool.h", "stddef.h", "stdint.h"].map(String::from).into();
    let mut text = Vec::new();
    Builder::new().with_config(config).with_src(&file).generate().unwrap().write(&mut text);
    String::from_utf8(text).unwrap()
}

/// The name in C# of a type, and whether it is a handle.
fn managed(name: &str) -> (String, bool) {
    let plain = match name {
        "int8_t" => "sbyte",
        "uint8_t" => "byte",
        "int32_t" => "int",
        "uint32_t" => "uint",
        "int64_t" => "long",
        "uint64_t" => "ulong",
        "size_t" => "nuint",
        "waystar_code" => "ErrorKind",
        "waystar_status" => "Status",
        "waystar_cell" => "Cell",
        "waystar_voxel" => "Voxel",
        "waystar_point" => "Point",
        // These are copied and freed at once, which makes no garbage.
        "waystar_result" | "waystar_cells" | "waystar_plan" => return ("IntPtr".into(), true),
        _ => match name.strip_prefix("waystar_") {
            Some(_) => return (name.into(), true),
            None => name,
        },
    };
    (plain.into(), false)
}

/// A parameter such as `const struct waystar_grid *grid`, or a function with what it returns.
fn translated(declaration: &str, is_function: bool) -> String {
    let (is_const, stars) = (declaration.starts_with("const "), declaration.matches('*').count());
    let words = Vec::from_iter(declaration.split([' ', '*']).filter(|word| !word.is_empty()));
    let [.., kind, name] = words[..] else { return String::new() };
    let (kind, is_handle) = managed(kind);
    let is_array = ["costs", "fits", "distances"].contains(&name);
    let kind = match (stars, &*kind) {
        (1, _) if is_function => "IntPtr".into(),
        (1, "char") => "[MarshalAs(UnmanagedType.LPUTF8Str)] string?".into(),
        (0, "bool") if !is_function => "[MarshalAs(UnmanagedType.U1)] bool".into(),
        (1, "bool") => "[MarshalAs(UnmanagedType.U1)] out bool".into(),
        (0, _) => kind,
        (1, _) if is_handle => kind,
        (1, _) if is_const => format!("in {kind}"),
        (1, _) if is_array => format!("ref {kind}"),
        _ => format!("out {kind}"),
    };
    format!("{kind} {name}")
}

fn csharp(header: &str) -> String {
    let functions = header.split_once("#endif // __cplusplus").unwrap().1;
    let code = functions.lines().filter(|line| !line.starts_with(['/', '#'])).map(str::trim);
    let (mut calls, mut handles) = (String::new(), String::new());
    for function in code.collect::<String>().split(';') {
        let Some((head, parameters)) = function.split_once('(') else { continue };
        let head = translated(head, true);
        let parameters =
            parameters.trim_end_matches(')').split(',').map(|it| translated(it.trim(), false));
        let mut parameters = Vec::from_iter(parameters).join(", ");
        if let Some(handle) = head.strip_prefix("void ").and_then(|name| name.strip_suffix("_free"))
        {
            if !parameters.starts_with("IntPtr") {
                handles += &format!(
                    "internal sealed class {handle} : Handle {{ protected override void Free() => Native.{handle}_free(handle); }}\n"
                );
            }
            parameters = "IntPtr handle".into();
        }
        let result =
            if head.starts_with("bool") { "[return: MarshalAs(UnmanagedType.U1)] " } else { "" };
        calls += &format!(
            "    [DllImport(Library, CallingConvention = C)] {result}public static extern {head}({parameters});\n"
        );
    }
    format!(
        "// Generated from waystar.h by `WAYSTAR_UPDATE=1 cargo test -p waystar-c`.\n#nullable enable\n\n\
         using System;\nusing System.Runtime.InteropServices;\n\nnamespace Waystar;\n\n\
         internal static partial class Native\n{{\n{calls}}}\n\n{handles}"
    )
}

#[test]
fn the_generated_files_are_current() {
    let header = header();
    let files = [("csharp/Waystar/Native.g.cs", &csharp(&header)), ("include/waystar.h", &header)];
    for (path, text) in files {
        if env::var_os("WAYSTAR_UPDATE").is_some() {
            fs::write(path, text).unwrap();
        }
        let kept = fs::read_to_string(path).unwrap();
        assert!(kept == *text, "{path} is out of date; see docs/stability.md");
    }
}
