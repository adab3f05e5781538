fn main() -> std::process::ExitCode {
    myriorama::run(&myriorama::standard_registry())
}
