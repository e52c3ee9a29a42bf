-- Lesson categories, which narrow what a pass pays for, and the minimum head count of a class.
-- Existing passes list no category, so each still pays for its whole kind.

create table lesson_category (
  studio_id uuid references studio,
  id uuid,
  name text not null,
  kind text not null,
  is_retired boolean not null,
  primary key (studio_id, id),
  constraint lesson_category_name unique (studio_id, name)
);
call protect_tenant_table('lesson_category');
grant update (name, is_retired) on lesson_category to binjari_app;

alter table lesson
  add column category_id uuid,
  add column min_head_count integer,
  add column required_count integer not null default 0,
  add column head_count_at timestamptz,
  add column has_missed_minimum boolean not null default false,
  add constraint lesson_head_count check ((head_count_at is null) = (required_count = 0)),
  drop constraint lesson_overrides,
  add constraint lesson_overrides check (overrides
    <@ '{name,date,time,minutes,capacity,instructor,room,booking_open,waitlist_open,category,min_head_count}');
alter table weekly_slot
  add column category_id uuid,
  add column min_head_count integer;
alter table service add column category_id uuid;
call add_foreign_key('lesson', 'category_id', 'lesson_category');
call add_foreign_key('weekly_slot', 'category_id', 'lesson_category');
call add_foreign_key('service', 'category_id', 'lesson_category');
-- For the foreign key's check when a deleted studio's categories are purged.
create index lesson_by_category on lesson (studio_id, category_id) where category_id is not null;

-- Every booking reads a pass's list, so it is an array on the row. A category is never deleted, and the audit checks the ids.
alter table pass add column category_ids uuid[] not null default '{}';
alter table pass_type add column category_ids uuid[] not null default '{}';

grant update (category_id, min_head_count, required_count, head_count_at, has_missed_minimum) on lesson to binjari_app;
grant update (category_id, min_head_count) on weekly_slot to binjari_app;
grant update (category_id) on service to binjari_app;
grant update (kind, category_ids) on pass to binjari_app;
