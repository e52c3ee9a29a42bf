-- Renewals, refunds and undone check-outs of rentals, and extensions over dates that have passed.
alter table rental
  add column merged_into uuid,
  add column refund_due bigint,
  add column refunded bigint,
  add constraint rental_merged check ((status = 'merged') = (merged_into is not null)),
  add constraint rental_refund check (
    num_nonnulls(refund_due, refunded) <= (status = 'cancelled')::int and refund_due = price and refunded between 0 and price);
call add_foreign_key('rental', 'merged_into', 'rental');
grant update (merged_into, refund_due, refunded) on rental to binjari_app;
create index rental_by_merged_into on rental (studio_id, merged_into) where merged_into is not null;
create index rental_refund_due on rental (studio_id, starts_on, id) where refund_due is not null;
create index rental_ended on rental (studio_id, ended_at, id) where ended_at is not null;

alter table rental_day
  add column overbooked_count integer not null default 0,
  drop constraint rental_day_stock,
  add constraint rental_day_stock check (reserved between 0 and stock + overbooked_count);
grant update (overbooked_count) on rental_day to binjari_app;
