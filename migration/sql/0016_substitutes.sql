-- A substitution covers one lesson, or an instructor's lessons on a range of dates.
create table substitution (
  studio_id uuid references studio,
  id uuid,
  instructor_id uuid not null,
  substitute_id uuid not null,
  lesson_id uuid,
  starts_on date,
  ends_on date,
  is_removed boolean not null,
  primary key (studio_id, id),
  foreign key (studio_id, instructor_id) references resource,
  foreign key (studio_id, substitute_id) references resource,
  constraint substitution_scope check (case
    when lesson_id is null then num_nulls(starts_on, ends_on) = 0 and starts_on <= ends_on and instructor_id <> substitute_id
    else num_nonnulls(starts_on, ends_on) = 0 end)
);
call add_foreign_key('substitution', 'lesson_id', 'lesson');
call protect_tenant_table('substitution');
grant update (is_removed) on substitution to binjari_app;
create index substitution_by_end on substitution (studio_id, ends_on);
create index substitution_by_lesson on substitution (studio_id, lesson_id);

-- `substitution_id` has no foreign key, since a cycle of keys would leave no order in which to purge a studio.
-- `binjari audit` checks it.
alter table lesson
  add column regular_instructor_id uuid,
  add column substitution_id uuid,
  add constraint lesson_substitute check (regular_instructor_id is null
    or num_nulls(instructor_id, substitution_id) = 0 and regular_instructor_id <> instructor_id);
call add_foreign_key('lesson', 'regular_instructor_id', 'resource');
grant update (regular_instructor_id, substitution_id) on lesson to binjari_app;
create index lesson_by_regular_instructor on lesson (studio_id, regular_instructor_id, starts_at)
  where regular_instructor_id is not null;
