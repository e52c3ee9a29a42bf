mod taps;

use std::process::Stdio;

use fantoccini::{Client, ClientBuilder, Locator, wd::WebDriverCompatibleCommand};
use hyper_util::client::legacy::connect::HttpConnector;
use nix::{
    sys::signal::{Signal, killpg},
    unistd::{Pid, Uid},
};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    net::TcpStream,
    process::{Child, Command},
};
use url::{ParseError, Url};

use crate::{TestClient, find_free_port, wait_until};

const VIEWPORT_WIDTH: u64 = 360;
const VIEWPORT_HEIGHT: u64 = 640;

/// Chromium emulating a 360 px wide phone with a Korean locale.
pub struct Browser {
    client: Client,
    _driver: DriverProcess,
    _profile: TempDir,
}

/// Kills chromedriver and its browser on drop, even if the test panics during startup.
struct DriverProcess(Child);

/// A chromedriver-specific command that is not part of WebDriver: its path and its body.
#[derive(Debug)]
struct ExtensionCommand(&'static str, Value);

impl Browser {
    pub async fn launch() -> Self {
        let (port, profile) = (find_free_port(), tempfile::tempdir().unwrap());
        let mut driver = Command::new("chromedriver");
        driver.arg(format!("--port={port}")).env("TMPDIR", profile.path()).process_group(0);
        let driver = DriverProcess(
            driver.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("chromedriver is not installed"),
        );
        wait_until(async || TcpStream::connect(("127.0.0.1", port)).await.is_ok()).await;

        let mut flags =
            vec!["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--no-proxy-server", "--accept-lang=ko"];
        flags.extend([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
        ]);
        // Chromium's sandbox does not run as root.
        flags.extend(Uid::effective().is_root().then_some("--no-sandbox"));
        let phone = json!({ "deviceMetrics": { "width": VIEWPORT_WIDTH, "height": VIEWPORT_HEIGHT, "pixelRatio": 1, "touch": false } });
        let options = [
            ("goog:chromeOptions".to_owned(), json!({ "args": flags, "mobileEmulation": phone })),
            // With the default of 30 s, axe-core times out on a large page when the machine is busy.
            ("timeouts".to_owned(), json!({ "script": 180_000 })),
        ];
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let client =
            builder.capabilities(options.into_iter().collect()).connect(&format!("http://127.0.0.1:{port}")).await;
        Self { client: client.unwrap(), _driver: driver, _profile: profile }
    }

    pub async fn open_url(&self, url: &str) {
        self.client.goto(url).await.unwrap();
        self.finish_navigation().await;
    }

    /// Opens a live page as `user` with polling disabled, so that only its event stream can update it.
    pub async fn open_without_polling(&self, user: &TestClient, path: &str) {
        self.client.goto(&format!("http://{}/nowhere", user.host)).await.unwrap();
        self.execute_script(&format!("document.cookie = 'login={}; path=/'", user.token.as_ref().unwrap())).await;
        self.client.goto(&format!("http://{}{path}", user.host)).await.unwrap();
        // Timers are numbered from 1, and the script starts its poll last.
        self.execute_script("clearInterval(setTimeout(() => {}) - 1)").await;
    }

    /// Taps the link or button that contains `label`, and waits for the navigation to complete.
    pub async fn tap(&self, label: &str) {
        self.execute_script("window.isOldPage = true").await;
        self.tap_without_navigation(label).await;
        let has_loaded = "return !window.isOldPage && document.readyState == 'complete'";
        wait_until(async || self.client.execute(has_loaded, Vec::new()).await.is_ok_and(|loaded| loaded == true)).await;
        self.finish_navigation().await;
    }

    pub async fn go_back(&self) {
        self.client.back().await.unwrap();
    }

    /// Taps the element that contains `label`, without waiting for a navigation.
    pub async fn tap_without_navigation(&self, label: &str) {
        let target = format!("//*[self::a or self::button or self::label or self::summary][contains(., '{label}')]");
        for element in self.client.find_all(Locator::XPath(&target)).await.unwrap() {
            if element.is_displayed().await.unwrap() {
                let centre = "arguments[0].scrollIntoView({ block: 'center' })";
                self.client.execute(centre, vec![json!(element)]).await.unwrap();
                self.wait_for_animations().await;
                return element.click().await.unwrap();
            }
        }
        panic!("no visible link or button contains {label:?}: {}", self.get_text().await);
    }

    /// Waits until no animation is running, since newly shown buttons ignore taps during theirs.
    pub async fn wait_for_animations(&self) {
        wait_until(async || self.execute_script("return document.getAnimations().length").await == 0).await;
    }

    /// Types into the field that has the focus.
    pub async fn type_keys(&self, keys: &str) {
        wait_until(async || self.execute_script("return document.activeElement.tagName").await == "INPUT").await;
        self.client.active_element().await.unwrap().send_keys(keys).await.unwrap();
    }

    /// Focuses the input named `name` in the page's content, and types `keys` into it.
    pub async fn fill_input(&self, name: &str, keys: &str) {
        self.client
            .find(Locator::Css(&format!("main input[name={name}]")))
            .await
            .unwrap()
            .send_keys(keys)
            .await
            .unwrap();
    }

    pub async fn get_text(&self) -> String {
        self.execute_script("return document.body.innerText").await.as_str().unwrap().into()
    }

    pub async fn assert_contains(&self, expected: &str) {
        let text = self.get_text().await;
        assert!(text.contains(expected), "the page does not show {expected:?}: {text}");
    }

    /// Asserts that `expected` is visible without scrolling, above the tab bar.
    pub async fn assert_above_fold(&self, expected: &str) {
        let bottom = format!(
            "const found = document.evaluate(`//main//*[text()[contains(., '{expected}')]]`, document, null, 9).singleNodeValue;
             const fold = document.querySelector('.tabs')?.getBoundingClientRect().top ?? innerHeight;
             return found && found.getBoundingClientRect().bottom + scrollY <= fold"
        );
        assert_eq!(
            self.execute_script(&bottom).await,
            true,
            "{expected:?} is not above the fold: {}",
            self.get_text().await
        );
    }

    pub async fn execute_script(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    /// Opens `path` as `user` in `language`, with live updates paused. Makes no layout assertion.
    pub async fn open_as(&self, user: &TestClient, language: &str, path: &str) {
        let origin = format!("http://{}", user.host);
        self.send_devtools_command("Network.clearBrowserCookies", json!({})).await;
        for (name, value) in
            user.token.as_deref().map(|token| ("login", token)).into_iter().chain([("language", language)])
        {
            self.send_devtools_command("Network.setCookie", json!({ "url": origin, "name": name, "value": value }))
                .await;
        }
        self.client.goto(&format!("{origin}{path}")).await.unwrap();
        self.pause_live_updates().await;
    }

    /// Emulates a viewport of `width` px with the colour `scheme`, `light` or `dark`.
    pub async fn emulate_screen(&self, width: u64, scheme: &str) {
        let size = json!({ "width": width, "height": VIEWPORT_HEIGHT, "deviceScaleFactor": 1, "mobile": width == VIEWPORT_WIDTH });
        self.send_devtools_command("Emulation.setDeviceMetricsOverride", size).await;
        let scheme = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
        self.send_devtools_command("Emulation.setEmulatedMedia", scheme).await;
    }

    /// Returns the console errors logged since the previous call.
    pub async fn take_console_errors(&self) -> Vec<String> {
        let log = self.client.issue_cmd(ExtensionCommand("se/log", json!({ "type": "browser" }))).await.unwrap();
        let errors = log.as_array().unwrap().iter().filter(|entry| entry["level"] == "SEVERE");
        errors.map(|entry| entry["message"].as_str().unwrap().into()).collect()
    }

    pub async fn clear_cookies(&self) {
        self.client.delete_all_cookies().await.unwrap();
    }

    async fn send_devtools_command(&self, command: &str, params: Value) {
        let body = json!({ "cmd": command, "params": params });
        self.client.issue_cmd(ExtensionCommand("goog/cdp/execute", body)).await.unwrap();
    }

    /// Marks the document hidden, which pauses live updates, so that elements are not replaced during a test.
    pub async fn pause_live_updates(&self) {
        self.execute_script("Object.defineProperty(document, 'hidden', { value: true })").await;
    }

    async fn finish_navigation(&self) {
        self.pause_live_updates().await;
        assert_eq!(
            self.execute_script("return document.documentElement.scrollWidth").await,
            VIEWPORT_WIDTH,
            "the page overflows horizontally"
        );
    }
}

impl WebDriverCompatibleCommand for ExtensionCommand {
    fn endpoint(&self, driver: &Url, session: Option<&str>) -> Result<Url, ParseError> {
        driver.join(&format!("session/{}/{}", session.unwrap(), self.0))
    }

    fn method_and_body(&self, _: &Url) -> (Method, Option<String>) {
        (Method::POST, Some(self.1.to_string()))
    }
}

impl Drop for DriverProcess {
    fn drop(&mut self) {
        if let Some(id) = self.0.id() {
            let _ = killpg(Pid::from_raw(id.cast_signed()), Signal::SIGKILL);
        }
    }
}
