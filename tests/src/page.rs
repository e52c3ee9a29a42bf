use std::collections::BTreeMap;

use reqwest::{
    Method, RequestBuilder,
    header::{COOKIE, ORIGIN, SET_COOKIE},
};
use scraper::{ElementRef, Html, Selector};

use crate::{TestClient, TestResponse};

/// An HTML page, as a browser without JavaScript receives it.
pub struct Page {
    pub path: String,
    pub response: TestResponse,
    client: TestClient,
}

impl Page {
    pub fn new(client: &TestClient, path: &str, response: TestResponse) -> Self {
        assert!(response.status < 500 || response.status == 503, "{path}: {}", response.status);
        Self { path: path.into(), response, client: client.clone() }
    }

    /// Returns the whitespace-normalized text of each element that matches `selector`.
    pub fn select_texts(&self, selector: &str) -> Vec<String> {
        self.map_elements(selector, |element| {
            element.text().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
        })
    }

    pub fn select_attributes(&self, selector: &str, name: &str) -> Vec<String> {
        self.map_elements(selector, |element| element.attr(name).unwrap_or_default().into())
    }

    #[track_caller]
    pub fn assert_contains(&self, expected: &str) -> &Self {
        let actual = self.select_texts("body").concat();
        assert!(
            actual.contains(expected),
            "{} ({}) does not show {expected:?}: {actual}",
            self.path,
            self.response.status
        );
        self
    }

    /// Returns the action and fields of the first form whose action ends with `action`, with `overrides` applied.
    fn fill_form(&self, action: &str, overrides: &[(&str, &str)]) -> (String, BTreeMap<String, String>) {
        let controls =
            "input[name]:not([type=checkbox], [type=radio]), input[name][checked], select[name], textarea[name]";
        let controls = Selector::parse(controls).unwrap();
        let forms = self.map_elements(&format!("form[method=post][action$='{action}']"), |form| {
            let defaults = form.select(&controls).map(|control| (control.attr("name").unwrap(), get_value(control)));
            let fields = defaults.chain(overrides.iter().copied()).map(|(name, value)| (name.into(), value.into()));
            (form.attr("action").unwrap().to_owned(), fields.collect())
        });
        forms
            .into_iter()
            .next()
            .unwrap_or_else(|| panic!("{} has no form for {action}: {:?}", self.path, self.select_texts("main")))
    }

    /// Lists each POST form, with its action and the name, type and value of each of its fields.
    pub fn list_forms(&self) -> Vec<(String, Vec<[String; 3]>)> {
        let fields = Selector::parse("[name]").unwrap();
        let describe_field = |field: ElementRef| {
            let value = field.attr("value").or(field.child_elements().last().and_then(|option| option.attr("value")));
            [field.attr("name"), field.attr("type"), value].map(|part| part.unwrap_or_default().to_owned())
        };
        self.map_elements("form[method=post]", |form| {
            (form.attr("action").unwrap().into(), form.select(&fields).map(describe_field).collect())
        })
    }

    pub fn build_form_request(&self, action: &str, overrides: &[(&str, &str)]) -> RequestBuilder {
        let (action, fields) = self.fill_form(action, overrides);
        self.client
            .build_page_request(Method::POST, &action)
            .header(ORIGIN, format!("http://{}", self.client.host))
            .form(&fields)
    }

    /// Submits a form, and follows its redirect.
    pub async fn submit(&self, action: &str, overrides: &[(&str, &str)]) -> Self {
        Self::send_and_follow(&self.client, self.build_form_request(action, overrides)).await
    }

    /// Previews a form, asserts that a preview is shown, and confirms it.
    pub async fn preview_and_confirm(&self, action: &str, overrides: &[(&str, &str)]) -> Self {
        let preview = self.submit(action, overrides).await;
        assert!(
            !preview.select_attributes("[name=_inputs]", "value").is_empty(),
            "no preview: {:?}",
            preview.select_texts("main")
        );
        preview.submit(action, &[]).await
    }

    pub async fn send_and_follow(client: &TestClient, request: RequestBuilder) -> Self {
        let response = TestResponse::send(request).await;
        match response.status {
            303 => {
                let cookies = response.headers.get_all(SET_COOKIE).iter().map(|cookie| cookie.to_str().unwrap());
                let flash =
                    cookies.filter_map(|cookie| cookie.split(';').next()).filter(|pair| pair.starts_with("flash="));
                let location = response.header("location");
                let request = flash.fold(client.build_page_request(Method::GET, location), |request, pair| {
                    request.header(COOKIE, pair)
                });
                Self::new(client, location, TestResponse::send(request).await)
            }
            _ => Self::new(client, "a rejected form", response),
        }
    }

    fn map_elements<T>(&self, selector: &str, read: impl FnMut(ElementRef) -> T) -> Vec<T> {
        Html::parse_document(&self.response.text).select(&Selector::parse(selector).unwrap()).map(read).collect()
    }
}

/// The value that a browser would submit for an input, a select or a textarea.
fn get_value(control: ElementRef<'_>) -> &str {
    let mut options = control.descendent_elements().filter(|element| element.value().name() == "option");
    let first = options.next();
    match control.value().name() {
        "select" => {
            let selected = options.find(|option| option.attr("selected").is_some());
            selected.or(first).and_then(|option| option.attr("value"))
        }
        "textarea" => control.text().next(),
        _ => control.attr("value"),
    }
    .unwrap_or_default()
}
