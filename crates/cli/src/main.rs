/// Runs before Rust's own start, which puts /dev/null in place of a closed standard output.
#[allow(unsafe_code)]
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = openmqi_cli::notice_closed_output;

fn main() -> std::process::ExitCode {
    openmqi_cli::main()
}
