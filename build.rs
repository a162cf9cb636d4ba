//! Gives the Windows program the icon and name that Explorer and the taskbar show.

const ICON: &str = "packaging/downbeat.ico";

fn main() {
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(ICON).set("ProductName", "Downbeat").set("FileDescription", "Downbeat");
    // The game is whole without it, so a machine with no resource compiler can still build.
    if let Err(error) = resource.compile() {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
