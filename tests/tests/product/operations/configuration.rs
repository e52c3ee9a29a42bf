//! Loading the configuration file, and its error messages.

#[test]
fn example_configuration_loads() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../config/production.example.toml");
    assert!(binjari_config::Config::load(Some(example.as_ref())).unwrap().site.is_https());
}

#[test]
fn missing_setting_error_contains_full_key() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("without-a-sender.toml");
    std::fs::write(&file, "[texts.solapi]\napi_key = 'key'").unwrap();

    let error = binjari_config::Config::load(Some(&file)).unwrap_err().to_string();

    assert_eq!(error, "bad configuration: set `texts.solapi.from`, or BINJARI_TEXTS__SOLAPI__FROM");
}

#[test]
fn invalid_setting_error_contains_full_key_and_no_secret() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("bad.toml");
    for (toml, expected_message) in [
        ("[probes]\nappi = '1'", "remove `probes.appi`, or BINJARI_PROBES__APPI: the keys there are api, worker"),
        ("[texts]\nprovider = 'sms'", "set `texts.provider`, or BINJARI_TEXTS__PROVIDER, to one of simulated, solapi"),
        ("trusted_proxies = ['here']", "check `trusted_proxies`, or BINJARI_TRUSTED_PROXIES: "),
        ("listen = 'here'", "check `listen`, or BINJARI_LISTEN: invalid socket address"),
        ("secret = \"hunter2", "TOML parse error at line 1, column 18; invalid basic string"),
    ] {
        std::fs::write(&file, toml).unwrap();
        let error = binjari_config::Config::load(Some(&file)).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("bad configuration: {expected_message}")) && !error.contains("hunter2"),
            "{error}"
        );
    }
}
