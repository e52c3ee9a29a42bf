use crate::prelude::*;

/// Sets the language of the caller's text messages to that of the browser, unless the caller has chosen one.
pub async fn set_default_language(tx: &mut StudioTx, caller: &Caller, language: Language) -> Result<()> {
    let mut person = lock::row(tx, person::Entity, caller.id).await?;
    if !person.is_language_chosen {
        tx.update(&mut person, |person| person.language = language);
    }
    Ok(())
}
