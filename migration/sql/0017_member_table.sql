alter table person add column instructor_id uuid;
grant update (instructor_id) on person to binjari_app;
call add_foreign_key('person', 'instructor_id', 'resource');
create index person_by_instructor on person (studio_id, instructor_id) where instructor_id is not null;

-- A cache of the member table's rows. It has no foreign key to `person`, whose check would lock a row that bookings lock.
create table member_summary (
  studio_id uuid references studio,
  member_id uuid,
  is_guest boolean not null,
  standing text not null,
  name text not null,
  uses_owed bigint not null,
  absent_since timestamptz not null,
  instructor_id uuid,
  uses bigint,
  ends_on date,
  last_visit_at timestamptz,
  pass_names text[] not null,
  valid_through date,
  next_visit_at timestamptz,
  primary key (studio_id, member_id)
) with (fillfactor = 85);
create index member_summary_by_validity on member_summary (studio_id, valid_through) where valid_through is not null;
create index member_summary_by_next_visit on member_summary (studio_id, next_visit_at) where next_visit_at is not null;
call protect_tenant_table('member_summary');
grant update (is_guest, standing, name, uses_owed, absent_since, instructor_id, uses, ends_on, last_visit_at, pass_names,
  valid_through, next_visit_at), delete on member_summary to binjari_app;

-- `member_summary` reflects the audit log through `event_id`. Without one every row is recomputed, so nothing is backfilled.
create table member_summary_refresh (
  studio_id uuid primary key references studio,
  event_id uuid,
  refreshed_at timestamptz not null
);
call protect_tenant_table('member_summary_refresh');
grant update (event_id, refreshed_at) on member_summary_refresh to binjari_app;

-- It has no column that a booking updates, so those updates stay heap-only.
create index pass_open_by_name on pass (studio_id, name, ends_on) where closed_on is null;

-- The extensions of one bulk action share a `batch_id`, so that they can be reversed together.
alter table pass_adjustment add column batch_id uuid constraint pass_adjustment_batch check (batch_id is null or kind = 'extension');
create index pass_adjustment_by_batch on pass_adjustment (studio_id, batch_id) where batch_id is not null;
