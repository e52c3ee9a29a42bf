//! Taps by coordinates, network latency emulation and file transfers.

use std::{path::Path, time::Duration};

use fantoccini::{
    Locator,
    actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction},
};
use serde_json::json;

use super::Browser;

const DOUBLE_TAP_INTERVAL: Duration = Duration::from_millis(150);

impl Browser {
    /// Delays every request by `latency`.
    pub async fn set_latency(&self, latency: Duration) {
        let conditions = json!({ "offline": false, "latency": latency.as_millis(), "downloadThroughput": -1, "uploadThroughput": -1 });
        self.send_devtools_command("Network.enable", json!({})).await;
        self.send_devtools_command("Network.emulateNetworkConditions", conditions).await;
    }

    /// Pauses every animation at its first frame, so that the result does not depend on the test's speed.
    pub async fn pause_animations(&self) {
        self.send_devtools_command("Animation.enable", json!({})).await;
        self.send_devtools_command("Animation.setPlaybackRate", json!({ "playbackRate": 0 })).await;
    }

    pub async fn save_downloads_in(&self, directory: &Path) {
        self.send_devtools_command(
            "Page.setDownloadBehavior",
            json!({ "behavior": "allow", "downloadPath": directory }),
        )
        .await;
    }

    pub async fn choose_file(&self, file: &Path) {
        let input = self.client.find(Locator::Css("input[type=file]")).await.unwrap();
        input.send_keys(file.to_str().unwrap()).await.unwrap();
    }

    /// Taps the point `[x, y]` of the viewport `tap_count` times, without waiting for a page in between.
    pub async fn tap_at(&self, [x, y]: [f64; 2], tap_count: usize) {
        let mut actions = MouseActions::new("finger".into()).then(PointerAction::MoveTo { duration: None, x, y });
        for index in 0..tap_count {
            if index > 0 {
                actions = actions.pause(DOUBLE_TAP_INTERVAL);
            }
            actions = actions
                .then(PointerAction::Down { button: MOUSE_BUTTON_LEFT })
                .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
        }
        self.client.perform_actions(actions).await.unwrap();
    }

    /// Like [`execute_script`](Self::execute_script), but returns false while a navigation replaces the page.
    pub async fn evaluates_to_true(&self, script: &str) -> bool {
        self.client.execute(script, Vec::new()).await.is_ok_and(|result| result == true)
    }
}
