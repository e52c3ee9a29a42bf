use binjari_domain::{
    billing::{Plan, StatementView},
    platform::{
        Operator, health, health::Health, holidays, holidays::NewPublicHoliday, log, log::LogEntry, plans,
        plans::PlanView, statements, statements::Payment,
    },
    schedule::HolidayView,
};
use binjari_entity::{PlanId, StatementId, StudioId};
use chrono::NaiveDate;

use crate::{
    routes::{json_prelude::*, shared::tags::ConsoleTag},
    web::json::Done,
};

pub(crate) struct Api;

#[OpenApi]
impl Api {
    /// The plans on sale
    #[oai(path = "/plans", method = "get", tag = "ConsoleTag::Billing")]
    async fn list_plans(&self, auth: Bearer<Operator>) -> Reply<List<PlanView>> {
        auth.read(async |tx| plans::list_plans(tx, &auth.principal).await).await
    }

    /// Add a plan
    #[oai(path = "/plans", method = "post", tag = "ConsoleTag::Billing")]
    async fn add_plan(&self, auth: Bearer<Operator>, write: WriteRequest<Plan>) -> Created<PlanView> {
        write.run(async |tx| plans::add_plan(tx, &auth.principal, &write.input).await).await
    }

    /// Stop selling a plan
    #[oai(path = "/plans/:id/retirement", method = "post", tag = "ConsoleTag::Billing")]
    async fn retire_plan(
        &self,
        auth: Bearer<Operator>,
        id: Path<PlanId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<PlanView> {
        write.run(async |tx| plans::retire_plan(tx, &auth.principal, *id).await).await
    }

    /// Every studio's unpaid statements, the oldest first
    #[oai(path = "/unpaid-statements", method = "get", tag = "ConsoleTag::Billing")]
    async fn list_unpaid_statements(
        &self,
        auth: Bearer<Operator>,
        Pagination(paging): Pagination,
    ) -> Reply<List<StatementView>> {
        auth.read(async |tx| statements::list_unpaid_statements(tx, &auth.principal, paging).await).await
    }

    /// One studio's statements, the latest first
    #[oai(path = "/studios/:id/statements", method = "get", tag = "ConsoleTag::Billing")]
    async fn list_studio_statements(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        Pagination(paging): Pagination,
    ) -> Reply<List<StatementView>> {
        auth.read(async |tx| statements::list_studio_statements(tx, &auth.principal, *id, paging).await).await
    }

    /// Mark a statement paid, or unpaid again
    #[oai(path = "/studios/:id/statements/:statement_id/payment", method = "post", tag = "ConsoleTag::Billing")]
    async fn set_statement_payment(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        statement_id: Path<StatementId>,
        write: WriteRequest<Payment>,
    ) -> Reply<StatementView> {
        write
            .run(async |tx| {
                statements::set_statement_paid(tx, &auth.principal, (*id, *statement_id), &write.input).await
            })
            .await
    }

    /// The status of the job queues, the workers, the SMS providers and SMS delivery
    #[oai(path = "/health", method = "get", tag = "ConsoleTag::Service")]
    async fn get_health(&self, auth: Bearer<Operator>) -> Reply<Health> {
        auth.read(async |tx| health::get_health(tx, &auth.principal).await).await
    }

    /// Retry a failing job now
    #[oai(path = "/studios/:id/jobs/:job_id/retry", method = "post", tag = "ConsoleTag::Service")]
    async fn retry_job(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        job_id: Path<Uuid>,
        write: WriteRequest<NoFields>,
    ) -> Reply<Done> {
        write.run(async |tx| health::retry_job(tx, &auth.principal, (*id, *job_id)).await.map(|()| Done {})).await
    }

    /// The upcoming public holidays
    #[oai(path = "/holidays", method = "get", tag = "ConsoleTag::Service")]
    async fn list_public_holidays(&self, auth: Bearer<Operator>) -> Reply<List<HolidayView>> {
        auth.read(async |tx| holidays::list_public_holidays(tx, &auth.principal).await).await
    }

    /// Add a public holiday for every studio
    #[oai(path = "/holidays", method = "post", tag = "ConsoleTag::Service")]
    async fn add_public_holiday(
        &self,
        auth: Bearer<Operator>,
        write: WriteRequest<NewPublicHoliday>,
    ) -> Created<HolidayView> {
        write.run(async |tx| holidays::add_public_holiday(tx, &auth.principal, &write.input).await).await
    }

    /// Remove a public holiday
    #[oai(path = "/holidays/:day/removal", method = "post", tag = "ConsoleTag::Service")]
    async fn remove_public_holiday(
        &self,
        auth: Bearer<Operator>,
        day: Path<NaiveDate>,
        write: WriteRequest<NoFields>,
    ) -> Reply<HolidayView> {
        write.run(async |tx| holidays::remove_public_holiday(tx, &auth.principal, *day).await).await
    }

    /// The audit log of admin actions, the latest first
    #[oai(path = "/log", method = "get", tag = "ConsoleTag::Service")]
    async fn list_audit_log(&self, auth: Bearer<Operator>, Pagination(paging): Pagination) -> Reply<List<LogEntry>> {
        auth.read(async |tx| log::list_admin_actions(tx, &auth.principal, paging).await).await
    }
}
