//! Renders a text message in the recipient's language and the studio's time zone, using only EUC-KR characters.

use std::collections::BTreeMap;

use anyhow::Result;
use binjari_config::Site;
use binjari_domain::{kernel::Studio, notifications::OutgoingSms};
use binjari_entity::{Language, TextKind};
use binjari_templates::{TemplateContext, Templates};
use encoding_rs::EUC_KR;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::providers::SendAttempt;

const MAX_NAME_CHARS: usize = 30;
const MAX_REASON_CHARS: usize = 100;
const VARIABLES: [&str; 5] = ["studio", "member", "class", "details", "link"];

type Variables = BTreeMap<&'static str, String>;

pub(crate) fn render_send_attempt(
    templates: &Templates,
    site: &Site,
    studio: &Studio,
    outgoing: &OutgoingSms,
) -> Result<SendAttempt> {
    let (kind, mut data) = (outgoing.kind, outgoing.data.clone());
    let language = data.language.unwrap_or(outgoing.language);
    let classes = data.class.iter_mut().chain(data.gave_up.iter_mut().map(|booking| &mut booking.class));
    for name in classes
        .map(|class| &mut class.name)
        .chain(data.rental.iter_mut().map(|rental| &mut rental.name))
        .chain(data.booking.iter_mut().flat_map(|booking| &mut booking.pass_name))
        .chain(data.resource.iter_mut().chain(&mut data.room).map(|resource| &mut resource.name))
        .chain(&mut data.member)
    {
        *name = sanitize_for_sms(name, MAX_NAME_CHARS);
    }
    data.reason = data.reason.map(|reason| sanitize_for_sms(&reason, MAX_REASON_CHARS));

    let values = json!({ "kind": kind, "facts": data, "zone": studio.settings.timezone });
    let lines = render_without_blank_lines(templates, language, "texts/details.txt", &values)?;
    let (class, details) = lines.split_once('\n').unwrap_or((&lines, ""));
    let mut variables = Variables::from([
        ("code", data.code.unwrap_or_default()),
        ("studio", sanitize_for_sms(&studio.name, MAX_NAME_CHARS)),
        ("member", data.member.unwrap_or_default()),
        ("class", class.into()),
        ("details", details.into()),
        ("link", data.path.map(|path| site.studio_origin(&studio.slug) + &path).unwrap_or_default()),
    ]);
    let body = render_body(templates, language, kind, &variables)?;

    // KakaoTalk templates are in Korean. A resend uses SMS, in case KakaoTalk caused the failure.
    let is_for_kakao = language == Language::Ko && outgoing.earlier_provider_id.is_none();
    let template = render_kakao_template(templates, kind)?.filter(|_| is_for_kakao);
    variables.retain(|name, _| template.as_ref().is_some_and(|template| template.contains(&format_placeholder(name))));
    Ok(SendAttempt {
        kind,
        reference: format!("{}.{}", outgoing.id, outgoing.attempted_at.timestamp_micros()),
        attempted_at: outgoing.attempted_at,
        previous_provider_id: outgoing.earlier_provider_id.clone(),
        to: outgoing.to.clone(),
        body,
        kakao_variables: variables.into_iter().map(|(name, value)| (format_placeholder(name), value)).collect(),
    })
}

/// Returns the template that the operator registers with KakaoTalk for `kind`.
/// Sign-in codes, trials and invitations are SMS only.
pub fn render_kakao_template(templates: &Templates, kind: TextKind) -> Result<Option<String>> {
    let mut placeholders: Variables = VARIABLES.into_iter().map(|name| (name, format_placeholder(name))).collect();
    match kind {
        TextKind::SignInCode | TextKind::Trial | TextKind::StaffInvited => return Ok(None),
        TextKind::ApprovalRequest | TextKind::ApprovalReminder | TextKind::HoldLapsed => {
            placeholders.insert("details", String::new());
        }
        _ => {}
    }
    render_body(templates, Language::Ko, kind, &placeholders).map(Some)
}

fn format_placeholder(name: &str) -> String {
    format!("#{{{name}}}")
}

fn render_body(templates: &Templates, language: Language, kind: TextKind, variables: &Variables) -> Result<String> {
    let mut values = json!(variables);
    values["kind"] = json!(kind);
    render_without_blank_lines(templates, language, "texts/text.txt", &values)
}

fn render_without_blank_lines(
    templates: &Templates,
    language: Language,
    name: &str,
    values: &serde_json::Value,
) -> Result<String> {
    let rendered = templates.render(language, name, &TemplateContext::from_serialize(values)?)?;
    Ok(rendered.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
}

/// Collapses `raw_input` to one line and truncates it to `max_chars`. A letter outside EUC-KR loses its accent or
/// becomes `?`, and an emoji is removed.
fn sanitize_for_sms(raw_input: &str, max_chars: usize) -> String {
    let to_encodable = |character: char| match character {
        _ if character.is_whitespace() || is_sms_encodable(character) => Some(character),
        _ if character.is_alphanumeric() => character.nfkd().next().filter(char::is_ascii).or(Some('?')),
        _ => None,
    };
    let encodable: String = raw_input.chars().filter_map(to_encodable).collect();
    let line = encodable.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None if line.is_empty() => "?".into(),
        None => line,
    }
}

/// Carriers accept EUC-KR. `encoding_rs` implements the superset CP949, whose extra syllables have a byte below 0xA1.
fn is_sms_encodable(character: char) -> bool {
    let mut utf8 = [0; 4];
    let (bytes, _, is_unmappable) = EUC_KR.encode(character.encode_utf8(&mut utf8));
    character.is_ascii() || !is_unmappable && bytes.iter().all(|byte| *byte >= 0xA1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_sanitized_and_truncated_for_sms() {
        assert_eq!(sanitize_for_sms("달빛 🌙✨ 필라테스", 30), "달빛 필라테스");
        assert_eq!(sanitize_for_sms("똠방 Zoë\n金", 30), "?방 Zoe 金");
        assert_eq!(sanitize_for_sms("🧘‍♀️", 30), "♀");
        assert_eq!(sanitize_for_sms("🌙", 30), "?");
        assert_eq!(sanitize_for_sms("가나다라", 3), "가나다…");
    }
}
