// `myrio` with the game's components running in it: `cargo run --bin editor --features editor -- .`

fn main() -> std::process::ExitCode {
    myriorama::run(&game::registry())
}
