//! Loading and rendering a page together with the values of its layout.

use binjari_domain as domain;
use binjari_domain::{
    booking::approval,
    kernel::{ReadOnlyTx, Staff, StudioTx},
    platform::Operator,
    rentals,
};
use futures_util::future::BoxFuture;
use poem::Response;

use crate::web::{
    Result,
    page::{Page, Template, TemplateInput},
};

impl Page<Staff> {
    /// Runs `load_page` in a read transaction, and renders its result with the counts of the staff's navigation.
    /// A count that the caller may not see is 0.
    pub async fn load_and_render<T: Template>(
        &self,
        load_page: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T>,
    ) -> Result<Response> {
        let mut tx = self.context.begin_read().await?;
        let input = TemplateInput::new(&load_page(&mut tx).await?)?;
        self.render_with_pending_counts(tx, input).await
    }

    /// Boxed, so that the caller's future, which is compiled for each page, does not contain this one.
    fn render_with_pending_counts(
        &self,
        mut tx: ReadOnlyTx,
        mut input: TemplateInput,
    ) -> BoxFuture<'_, Result<Response>> {
        Box::pin(async move {
            let decision_count = match self.principal.authorize() {
                Ok(staff) => approval::count_pending_decisions(&mut tx, staff).await?,
                Err(_) => 0,
            };
            let rental_count = match self.principal.authorize() {
                Ok(staff) => rentals::count_pending_rentals(&mut tx, staff).await?,
                Err(_) => 0,
            };
            tx.end().await?;
            input.variables.insert("decisions_waiting", &decision_count);
            input.variables.insert("rentals_waiting", &rental_count);
            self.render_input(input)
        })
    }
}

impl Page<Operator> {
    /// Runs `load_page` in a read transaction, and renders its result.
    pub async fn load_and_render<T: Template>(
        &self,
        load_page: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<T>,
    ) -> Result<Response> {
        self.render(&self.context.read(load_page).await?)
    }
}
