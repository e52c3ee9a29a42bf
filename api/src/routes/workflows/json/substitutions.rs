use binjari_domain::workflows::substitutions::{
    self, NewSubstitution, SubstitutionImpact, SubstitutionRemoval, SubstitutionResult, SubstitutionView,
};
use binjari_entity::SubstitutionId;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Classes")]
impl Api {
    /// The current and future substitutions (staff)
    #[oai(path = "/substitutions", method = "get")]
    async fn list_substitutions(&self, auth: Bearer<Staff>) -> Reply<List<SubstitutionView>> {
        auth.read(async |tx| substitutions::list_substitutions(tx, auth.principal.authorize()?).await).await
    }

    /// One substitution, including a past or removed one (staff)
    #[oai(path = "/substitutions/:id", method = "get")]
    async fn get_substitution(&self, auth: Bearer<Staff>, id: Path<SubstitutionId>) -> Reply<SubstitutionView> {
        auth.read(async |tx| substitutions::get_substitution(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Preview a substitution (owner)
    ///
    /// Takes the same body as `POST /substitutions`, and saves nothing.
    #[oai(path = "/substitutions/preview", method = "post")]
    async fn preview_substitution(
        &self,
        auth: Bearer<Staff>,
        write: WriteRequest<NewSubstitution>,
    ) -> Reply<SubstitutionImpact> {
        write
            .run(async |tx| substitutions::preview_substitution(tx, auth.principal.authorize()?, &write.input).await)
            .await
    }

    /// Assign a substitute to one lesson, or to an instructor's lessons on a range of dates (owner)
    ///
    /// The regular instructor stays on record, and each booked member gets one SMS.
    #[oai(path = "/substitutions", method = "post")]
    async fn create_substitution(
        &self,
        auth: Bearer<Staff>,
        write: WriteRequest<NewSubstitution>,
    ) -> Created<SubstitutionResult> {
        write
            .run(async |tx| substitutions::create_substitution(tx, auth.principal.authorize()?, &write.input).await)
            .await
    }

    /// What removing a substitution would change (owner)
    #[oai(path = "/substitutions/:id/removal", method = "get")]
    async fn preview_substitution_removal(
        &self,
        auth: Bearer<Staff>,
        id: Path<SubstitutionId>,
    ) -> Reply<SubstitutionImpact> {
        auth.read(async |tx| substitutions::preview_substitution_removal(tx, auth.principal.authorize()?, *id).await)
            .await
    }

    /// Remove a substitution (owner)
    ///
    /// Each lesson returns to its previous instructor. A range leaves the lessons that have started.
    #[oai(path = "/substitutions/:id/removal", method = "post")]
    async fn remove_substitution(
        &self,
        auth: Bearer<Staff>,
        id: Path<SubstitutionId>,
        write: WriteRequest<SubstitutionRemoval>,
    ) -> Reply<SubstitutionResult> {
        write
            .run(async |tx| substitutions::remove_substitution(tx, auth.principal.authorize()?, *id, write.input).await)
            .await
    }
}
