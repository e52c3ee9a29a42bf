//! Removes an erased person from the roster files that await import.

use unicode_normalization::UnicodeNormalization;

use crate::{prelude::*, workflows::import::has_matching_row};

/// Empties each pending roster file that holds the name or number of one of `records`. Its row stays, so that its
/// preview can say why it is gone.
pub(super) async fn clear_matching_uploads(tx: &mut StudioTx, records: &[Locked<person::Model>]) -> Result<()> {
    // Decoding is slow, so only the matching uploads are locked, afterwards.
    let uploads = tx.fetch_all(upload::Entity::find()).await?;
    let records: Vec<_> = records.iter().map(|record| person::Model::clone(record)).collect();
    let search = tokio::task::spawn_blocking(move || list_matching_ids(&uploads, &records));
    let matching_ids = search.await.map_err(Error::internal)?;
    for mut upload in lock::rows_by_id(tx, upload::Entity::find(), matching_ids).await? {
        tx.update(&mut upload, |upload| upload.bytes = Vec::new());
    }
    Ok(())
}

fn list_matching_ids(uploads: &[upload::Model], records: &[person::Model]) -> Vec<UploadId> {
    let matches_any_record = |cells: &[&str]| {
        let row = normalize_text(&cells.concat());
        records.iter().any(|record| is_matching_row(&row, record))
    };
    uploads
        .iter()
        .filter(|upload| !upload.bytes.is_empty() && has_matching_row(&upload.bytes, matches_any_record))
        .map(|upload| upload.id)
        .collect()
}

/// `row` is the normalized concatenation of the cells, so that a name split over columns matches.
fn is_matching_row(row: &str, record: &person::Model) -> bool {
    let name_parts = record.name.split_whitespace().map(normalize_text).filter(|part| !part.is_empty());
    let has_name = name_parts.map(|part| row.contains(&part)).reduce(|all, found| all && found);
    // The last 8 digits are the same in every format of a number.
    let has_number = record.phone.as_ref().is_some_and(|phone| {
        let number = phone.e164();
        row.contains(&number[number.len().saturating_sub(8)..])
    });
    has_name == Some(true) || has_number
}

/// Removes the differences in case, spaces and punctuation.
fn normalize_text(text: &str) -> String {
    text.nfkc().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_member;

    #[test]
    fn row_matches_by_every_part_of_the_name_or_by_number() {
        let record = person::Model { phone: Phone::parse("010-2345-6789"), ..build_member("Min-ji Kim") };
        assert!(is_matching_row(&normalize_text("KIM minji"), &record));
        assert!(is_matching_row(&normalize_text("Lee +82 10 2345 6789"), &record));
        assert!(!is_matching_row(&normalize_text("Kim 010-2345-6780"), &record));
    }

    #[test]
    fn name_without_letters_or_digits_matches_no_row() {
        assert!(!is_matching_row(&normalize_text("Kim"), &build_member("...")));
    }
}
