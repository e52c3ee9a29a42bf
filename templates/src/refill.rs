//! Repopulates a rendered page with a submitted form's values, so that templates do not have to.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use anyhow::Result;
use lol_html::{
    HandlerResult, RewriteStrSettings, element,
    html_content::{ContentType, Element},
    rewrite_str,
};

/// A form as it was posted.
pub struct Submission<'a> {
    pub action: &'a str,
    pub fields: &'a BTreeMap<String, String>,
    pub error: Option<FieldError<'a>>,
}

pub struct FieldError<'a> {
    pub field: &'a str,
    pub message: &'a str,
}

/// Returns `html` with the submitted values in every form whose action is `submission.action`, and with the error
/// beside its field. Hidden inputs, passwords and the page's other forms stay as they were rendered. Forms
/// that share an action are distinguished by a hidden `_form`.
pub fn refill_form(html: &str, submission: &Submission) -> Result<String> {
    let filler = FormFiller {
        submission,
        is_submitted_form: Cell::new(false),
        is_invalid_label: Cell::new(false),
        selected_value: RefCell::new(None),
    };
    let settings = RewriteStrSettings::new()
        .append_element_content_handler(element!("form", |form| filler.enter_form(form)))
        .append_element_content_handler(element!("input[name], select[name], textarea[name]", |control| {
            filler.fill_control(control)
        }))
        .append_element_content_handler(element!("select > option, optgroup > option", |option| {
            filler.fill_option(option)
        }))
        .append_element_content_handler(element!("label", |_| {
            filler.is_invalid_label.set(false);
            Ok(())
        }))
        .append_element_content_handler(element!("label > small", |hint| {
            if filler.is_invalid_label.get() {
                hint.remove();
            }
            Ok(())
        }));
    Ok(rewrite_str(html, settings)?)
}

struct FormFiller<'a> {
    submission: &'a Submission<'a>,
    is_submitted_form: Cell<bool>,
    is_invalid_label: Cell<bool>,
    /// The escaped value that was submitted for the current `select`.
    selected_value: RefCell<Option<String>>,
}

impl FormFiller<'_> {
    fn enter_form(&self, form: &Element) -> HandlerResult {
        let action = form.get_attribute("action").unwrap_or_default();
        let is_post = form.get_attribute("method").as_deref() == Some("post");
        self.is_submitted_form.set(is_post && action.split('?').next() == Some(&escape(self.submission.action)));
        Ok(())
    }

    fn fill_control(&self, control: &mut Element) -> HandlerResult {
        self.selected_value.take();
        if !self.is_submitted_form.get() {
            return Ok(());
        }
        let name = control.get_attribute("name").unwrap_or_default();
        let value = self.submission.fields.get(&name).map(|value| escape(value));
        match (&*control.get_attribute("type").unwrap_or_else(|| control.tag_name()), value) {
            ("hidden", value) => {
                self.is_submitted_form.set(name != "_form" || control.get_attribute("value") == value);
                return Ok(());
            }
            // A group that was not submitted is new on the page, and keeps its default.
            ("radio", None) => return Ok(()),
            ("checkbox" | "radio", value) => {
                let is_checked = value.is_some_and(|value| {
                    control.get_attribute("value").is_none_or(|control_value| control_value == value)
                });
                return set_boolean_attribute(control, "checked", is_checked);
            }
            ("password" | "file", _) | (_, None) => {}
            ("select", value) => drop(self.selected_value.replace(value)),
            // The HTML parser drops one newline after the start tag.
            ("textarea", Some(value)) => control.set_inner_content(&format!("\n{value}"), ContentType::Html),
            (_, Some(value)) => control.set_attribute("value", &value)?,
        }
        if let Some(error) = self.submission.error.as_ref().filter(|error| error.field == name) {
            control.set_attribute("aria-invalid", "true")?;
            control.after(&format!(r#"<small class="wrong">{}</small>"#, escape(error.message)), ContentType::Html);
            self.is_invalid_label.set(true);
        }
        Ok(())
    }

    fn fill_option(&self, option: &mut Element) -> HandlerResult {
        match &*self.selected_value.borrow() {
            Some(value) => {
                let is_selected = option.get_attribute("value").as_ref() == Some(value);
                set_boolean_attribute(option, "selected", is_selected)
            }
            None => Ok(()),
        }
    }
}

fn set_boolean_attribute(element: &mut Element, name: &str, is_set: bool) -> HandlerResult {
    match is_set {
        true => element.set_attribute(name, "")?,
        false => element.remove_attribute(name),
    }
    Ok(())
}

/// Escapes as the templates do, since the rewriter reads and writes attribute values without decoding them.
fn escape(text: &str) -> String {
    let mut escaped = Vec::new();
    tera::escape_html(text, &mut escaped).expect("writing to a Vec cannot fail");
    String::from_utf8_lossy(&escaped).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_form_with_the_same_action_keeps_its_checkboxes() {
        let html = r#"<form method="post" action="/one"><input type="hidden" name="_form" value="band">
            <input type="checkbox" name="open" checked=""></form>"#;
        let refill = |form_name: &str| {
            let fields = [("_form".into(), form_name.into())].into();
            refill_form(html, &Submission { action: "/one", fields: &fields, error: None }).unwrap()
        };

        assert_eq!(refill("copy"), html);
        assert!(!refill("band").contains("checked"));
    }

    #[test]
    fn only_the_submitted_form_is_refilled() {
        let controls = r#"<input type="hidden" name="_key" value="new"><input type="password" name="password">
            <label><input name="name" value="old"><small>hint</small></label><textarea name="note">old</textarea>
            <input type="checkbox" name="open" value="true" checked="">
            <select name="plan"><option value="a" selected="">A</option><option value="b">B</option></select>"#;
        let render =
            |controls: &str, action: &str| format!(r#"<form method="post" action="{action}">{controls}</form>"#);
        let fields =
            [("_key", "old"), ("password", "secret"), ("name", "\"&amp;"), ("note", "</textarea>"), ("plan", "b")];
        let submission = Submission {
            action: "/one",
            fields: &fields.map(|(name, value)| (name.into(), value.into())).into(),
            error: Some(FieldError { field: "name", message: "<bad>" }),
        };

        let refilled = refill_form(&(render(controls, "/one") + &render(controls, "/two")), &submission).unwrap();

        let expected = r#"<input type="hidden" name="_key" value="new"><input type="password" name="password">
            <label><input name="name" value="&quot;&amp;amp;" aria-invalid="true"><small class="wrong">&lt;bad&gt;</small></label><textarea name="note">
&lt;/textarea&gt;</textarea>
            <input type="checkbox" name="open" value="true">
            <select name="plan"><option value="a">A</option><option value="b" selected="">B</option></select>"#;
        assert_eq!(refilled, render(expected, "/one") + &render(controls, "/two"));
    }
}
