-- The baseline: the fewest rows that can record a booking under row-level security, with no sign-in,
-- rules, HTTP or rendering. 50 studios, each with 400 classes (40 a week) and 500 passes.
create role baseline login;

create table class (
  studio_id bigint,
  id bigint,
  name text not null,
  instructor text not null,
  starts_at timestamptz not null,
  capacity integer not null default 1000000,
  booked integer not null default 0,
  primary key (studio_id, id),
  check (booked <= capacity)
);
create table pass (
  studio_id bigint,
  id bigint,
  uses integer not null default 1000000,
  primary key (studio_id, id),
  check (uses >= 0)
);
create table booking (
  studio_id bigint,
  id uuid default gen_random_uuid(),
  class_id bigint not null,
  pass_id bigint not null,
  primary key (studio_id, id),
  foreign key (studio_id, class_id) references class,
  foreign key (studio_id, pass_id) references pass
);
create table ledger (
  studio_id bigint,
  id uuid default gen_random_uuid(),
  pass_id bigint not null,
  booking_id uuid not null,
  change integer not null,
  primary key (studio_id, id),
  foreign key (studio_id, pass_id) references pass,
  foreign key (studio_id, booking_id) references booking
);
create table request (
  studio_id bigint,
  key uuid default gen_random_uuid(),
  response jsonb not null,
  primary key (studio_id, key)
);
create index class_by_start on class (studio_id, starts_at);
create index booking_by_class on booking (studio_id, class_id);

insert into class (studio_id, id, name, instructor, starts_at)
select studio, number, 'Class ' || number, 'Instructor ' || number % 7,
  '2027-01-04Z'::timestamptz + interval '1 week' / 40 * number
from generate_series(1, 50) studio cross join generate_series(0, 399) number;
insert into pass (studio_id, id)
select studio, number from generate_series(1, 50) studio cross join generate_series(0, 499) number;

select format(
  'alter table %1$I enable row level security, force row level security;
   create policy tenant on %1$I using (studio_id = nullif(current_setting(%2$L, true), %3$L)::bigint)',
  tablename, 'app.studio_id', '')
from pg_tables where schemaname = 'public' \gexec
grant select, insert, update on all tables in schema public to baseline;
vacuum analyze;
