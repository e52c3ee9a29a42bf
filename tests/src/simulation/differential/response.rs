//! What the model expects in the body of a successful read.

use std::collections::BTreeSet;

use binjari_entity::Instant;
use serde_json::{Value, json};

use crate::simulation::{
    Operation,
    model::{Model, NewAppointment},
    snapshot::Snapshot,
};

/// Returns `[expected, actual]`, which must be equal. Both are null for an operation whose `body` is not predicted.
pub fn compare_response(model: &Model, operation: &Operation, snapshot: &Snapshot, body: &Value) -> [Value; 2] {
    let items = || body["items"].as_array().unwrap().iter();
    let get_class_id = |class| snapshot.get_id(&model.get_class_name(class));
    let compare_classes = |classes: Vec<usize>| {
        let expected: BTreeSet<_> = classes.into_iter().map(get_class_id).collect();
        [json!(expected), json!(items().map(crate::get_id).collect::<BTreeSet<_>>())]
    };
    match *operation {
        Operation::GetClass { member, class } => {
            let reconciled = model.to_reconciled(model.now);
            let index = reconciled.classes[class].waitlist.iter().position(|entry| entry.member == member);
            [
                json!([reconciled.count_free_seats(class), index.map(|index| index + 1)]),
                json!([body["free"], body["my_position"]]),
            ]
        }
        Operation::ListSlots { member, service, instructor, day } => {
            let mut expected = model.list_slots(service, instructor, day);
            expected.retain(|&starts_at| {
                model.check_member_slot(NewAppointment { member, service, instructor: None, starts_at }).is_ok()
            });
            let parse_start =
                |slot: &Value| slot["starts_at"].as_str().unwrap().parse::<Instant>().unwrap().timestamp();
            [json!(expected), items().map(parse_start).collect()]
        }
        Operation::QuoteRefund { pass, cause } => {
            let quote = model.quote_refund(pass, cause).unwrap();
            let actual = ["used", "of", "refund", "open_charge_count"].map(|field| &body[field]);
            [json!([quote.used, quote.bought, quote.amount, quote.open_charge_count]), json!(actual)]
        }
        Operation::ListHolidayClasses => compare_classes(model.list_holiday_classes()),
        Operation::ListDisplacedClasses => compare_classes(model.list_displaced_classes()),
        Operation::ListStandingFailures => {
            let get_key = |class_id: &str, member_id: &str| format!("class {class_id}, member {member_id}");
            let actual: Value = items()
                .map(|it| {
                    (get_key(crate::get_id(&it["class"]), it["member_id"].as_str().unwrap()), it["refusal"].clone())
                })
                .collect();
            let expected = model.list_standing_failures().into_iter().map(|failure| {
                let key = get_key(&get_class_id(failure.class), &snapshot.get_id(&format!("M{}", failure.member)));
                // Any applicable code may be returned.
                let code =
                    failure.violations.iter().find(|code| actual[&key] == **code).unwrap_or(&failure.violations[0]);
                (key, *code)
            });
            [expected.collect(), actual.clone()]
        }
        _ => [Value::Null, Value::Null],
    }
}
