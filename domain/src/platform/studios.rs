use std::sync::Arc;

use super::{log::record_admin_action, operator::Operator, plans::select_plan};
use crate::{
    billing::{Usage, change_plan, load_studio_usage},
    identity::sign_in::{FormKey, issue_owner_code},
    kernel::{List, PageRequest, RowPage, Studio, Suspension, Zone, build_search_pattern, load_studio_row, outbox},
    prelude::*,
    workflows::{
        owners::OwnerView,
        studio_creation::{NewStudio, insert_studio},
    },
};

/// A row of the console's studio list. The counts are for the studio's current month.
#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct StudioLine {
    pub id: StudioId,
    pub slug: String,
    pub name: String,
    pub plan_name: String,
    pub suspended_at: Option<Instant>,
    pub delete_at: Option<Instant>,
    pub members: i64,
    pub bookings: i64,
    pub texts: i64,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct StudioView {
    pub id: StudioId,
    pub slug: String,
    pub name: String,
    pub timezone: Zone,
    pub created_at: Instant,
    #[serde(flatten)]
    #[oai(flatten)]
    pub suspension: Suspension,
    /// The operator's customers, with their numbers masked.
    pub owners: Vec<OwnerView>,
    pub usage: Usage,
}

#[derive(Clone, Debug, Deserialize, Object)]
#[oai(rename = "Opening")]
pub struct StudioCreation {
    #[serde(flatten)]
    #[oai(flatten)]
    pub studio: NewStudio,
    /// Defaults to the oldest active plan.
    pub plan_id: Option<PlanId>,
}

/// Omitted fields are unchanged. The slug is immutable, because links in text messages contain it.
#[derive(Clone, Debug, Deserialize, Object)]
#[serde(deny_unknown_fields)]
pub struct StudioChanges {
    pub name: Option<String>,
    pub plan_id: Option<PlanId>,
}

/// Lists studios, sorted by slug. `search` matches a substring of the slug or the name.
pub async fn list_studios(
    tx: &mut StudioTx,
    _: &Operator,
    search: Option<&str>,
    page_request: PageRequest,
) -> Result<List<StudioLine>> {
    let (limit, search) =
        (page_request.validate_limit()?, validation::parse_optional_name("q", search)?.unwrap_or_default());
    let after_slug = page_request.after.map(|cursor| cursor.parse_text_key()).transpose()?.unwrap_or_default();
    let values =
        [after_slug.into(), build_search_pattern(&search).into(), i64::from(limit + 1).into(), tx.now().into()];
    let totals = sql!(
        "select id, slug, name, plan_name, suspended_at, delete_at, members, bookings, texts
        from studio_totals($1, $2, $3, $4)"
    );
    let lines = tx.query(totals.bind(values)).await?;
    let page = RowPage::from_rows(limit, lines, |line: &StudioLine| Some(line.id.0));
    Ok(page.with_sort_key(|line| Ok(line.slug.clone()))?.map(|line| line))
}

pub async fn get_studio(tx: &mut StudioTx, _: &Operator, id: StudioId) -> Result<StudioView> {
    let studio = find_studio(tx, id).await?;
    tx.with_tenant(&studio, async |tx| build_studio_view(tx).await).await
}

pub async fn create_studio(tx: &mut StudioTx, operator: &Operator, request: &StudioCreation) -> Result<StudioView> {
    let (studio, plan) = (request.studio.to_studio(false)?, select_plan(tx, operator, request.plan_id).await?);
    record_admin_action(tx, Some(operator), AdminAction::StudioCreated, Some(&studio.slug), Some(plan.name.clone()));
    tx.with_tenant(&studio, async |tx| {
        insert_studio(tx, &request.studio, &plan)?;
        build_studio_view(tx).await
    })
    .await
}

pub async fn update_studio(
    tx: &mut StudioTx,
    operator: &Operator,
    id: StudioId,
    changes: &StudioChanges,
) -> Result<StudioView> {
    let studio = find_studio(tx, id).await?;
    let name = changes.name.as_deref().map(|name| validation::parse_name("name", name)).transpose()?;
    if let Some(name) = name.filter(|name| *name != studio.name) {
        record_admin_action(tx, Some(operator), AdminAction::StudioRenamed, Some(&studio.slug), Some(name.clone()));
        with_locked_studio(tx, &studio, async |tx, stored| {
            tx.update(stored, |stored| stored.name = name);
            Ok(())
        })
        .await?;
    }
    if changes.plan_id.is_some() {
        let plan = select_plan(tx, operator, changes.plan_id).await?;
        record_admin_action(tx, Some(operator), AdminAction::PlanChanged, Some(&studio.slug), Some(plan.name.clone()));
        with_locked_studio(tx, &studio, async |tx, stored| {
            change_plan(tx, stored, &plan).await?;
            outbox::retry_unsent_sms(tx).await
        })
        .await?;
    }
    get_studio(tx, operator, id).await
}

/// Issues a sign-in code that the operator reads out to an owner when SMS delivery fails.
pub async fn issue_operator_code(
    tx: &mut StudioTx,
    operator: &Operator,
    id: StudioId,
    owner_id: PersonId,
    form_key: Option<FormKey<'_>>,
) -> Result<String> {
    let studio = find_studio(tx, id).await?;
    let code = tx.with_tenant(&studio, async |tx| issue_owner_code(tx, owner_id, form_key).await).await?;
    if !code.is_replay {
        record_admin_action(
            tx,
            Some(operator),
            AdminAction::CodeIssued,
            Some(&studio.slug),
            Some(owner_id.to_string()),
        );
    }
    Ok(code.digits)
}

pub(crate) async fn find_studio(tx: &mut StudioTx, id: StudioId) -> Result<Arc<Studio>> {
    let studio =
        tx.with_tenant(&Studio::placeholder(id), async |tx| Studio::from_model(load_studio_row(tx).await?)).await?;
    Some(studio).filter(|studio| !studio.suspension.is_deleted(tx.now())).ok_or(Error::NotFound)
}

/// Locks the studio's row and applies `change` to it.
pub(crate) async fn with_locked_studio(
    tx: &mut StudioTx,
    studio: &Arc<Studio>,
    change: impl AsyncFnOnce(&mut StudioTx, &mut Locked<entity::studio::Model>) -> Result<()>,
) -> Result<()> {
    tx.with_tenant(studio, async |tx| {
        let mut stored = lock::studio(tx).await?;
        change(tx, &mut stored).await
    })
    .await
}

async fn build_studio_view(tx: &mut StudioTx) -> Result<StudioView> {
    let stored = load_studio_row(tx).await?;
    Ok(StudioView {
        id: stored.studio_id,
        timezone: tx.settings().timezone,
        created_at: stored.created_at,
        suspension: Suspension::from_model(&stored),
        slug: stored.slug,
        name: stored.name,
        owners: tx.fetch_all(outbox::select_owners()).await?.into_iter().map(OwnerView::from).collect(),
        usage: load_studio_usage(tx).await?,
    })
}
