fn main() {
    // Cargo sees a change to an embedded file by itself, but not a new file.
    for directory in ["pages", "texts", "locales", "assets"] {
        println!("cargo::rerun-if-changed={directory}");
    }
}
