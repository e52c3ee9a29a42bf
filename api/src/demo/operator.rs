//! The demo's admin, and a plan for the sample studios.

use std::sync::Arc;

use binjari_domain::{
    Result,
    billing::Plan,
    kernel::{Database, Studio},
    platform,
    platform::{admins, plans, sign_in, studios, studios::StudioChanges},
};
use poem::{IntoResponse, Request, Response, handler, http::header};

use super::guide::verify_guide_origin;
use crate::{
    web,
    web::{
        RequestContext, get_request_data,
        page::{Redirect, build_session_cookie},
    },
};

const ADMIN_NAME: &str = "demo";

/// The admin's password is random and discarded: the guide creates the session directly.
pub(super) async fn seed_admin_and_plan(db: &Database, samples: &[Arc<Studio>]) -> Result<()> {
    let plan = Plan {
        name: "스탠다드".into(),
        monthly_fee: 39_000,
        included_texts: 500,
        text_price: 40,
        texts_a_day: 100_000,
        texts_a_month: 1_000_000,
        codes_a_day: 100_000,
    };
    db.transact(platform::get_platform_studio(), async |tx| {
        admins::add_admin(tx, ADMIN_NAME, &uuid::Uuid::new_v4().to_string().into()).await?;
        let (_, operator) = sign_in::impersonate_admin(tx, ADMIN_NAME, "127.0.0.1").await?;
        let changes = StudioChanges { name: None, plan_id: Some(plans::add_plan(tx, &operator, &plan).await?.id) };
        for studio in samples {
            studios::update_studio(tx, &operator, studio.id, &changes).await?;
        }
        Ok(())
    })
    .await
}

#[handler]
pub(super) async fn sign_in_demo_admin(request: &Request) -> web::Result<Response> {
    let context: Arc<RequestContext> = get_request_data(request)?;
    verify_guide_origin(&context, request)?;
    let (token, _) = context
        .transact(async |tx| sign_in::impersonate_admin(tx, ADMIN_NAME, &context.client_ip.to_string()).await)
        .await?;
    Ok(Redirect::to("/").with_header(header::SET_COOKIE, build_session_cookie(&context.app, &token)).into_response())
}
