-- Key checks ignore row-level security, so every key of a tenant table starts with studio_id:
-- that is what stops a row from pointing into another studio.

create table studio (
  studio_id uuid primary key,
  slug text not null constraint studio_slug unique,
  name text not null,
  settings jsonb not null,
  plan jsonb not null,
  created_at timestamptz not null,
  suspended_at timestamptz,
  delete_at timestamptz,
  tidy_at timestamptz not null,
  constraint studio_closing check (delete_at is null or suspended_at is not null)
);
create index studio_tidy on studio (tidy_at);

create table person (
  studio_id uuid references studio,
  id uuid,
  name text not null,
  initials text not null,
  phone text,
  memo text,
  imported_as bytea,
  is_active boolean not null,
  is_member boolean not null,
  is_guest boolean not null,
  is_owner boolean not null,
  language text not null,
  created_at timestamptz not null,
  has_read_privacy boolean not null,
  feed_resets integer not null,
  erasure_asked_at timestamptz,
  is_erased boolean not null,
  merged_into uuid,
  primary key (studio_id, id),
  foreign key (studio_id, merged_into) references person,
  constraint person_phone unique (studio_id, phone)
);
create index person_by_name on person (studio_id, name, id);
create index person_leaving on person (studio_id, erasure_asked_at) where erasure_asked_at is not null;
create index person_merged on person (studio_id, merged_into) where merged_into is not null;
create index person_owners on person (studio_id) where is_owner;

create table login (
  studio_id uuid,
  token_hash bytea,
  person_id uuid not null,
  created_at timestamptz not null,
  last_used_at timestamptz not null,
  api_token_id uuid,
  api_token_name text,
  primary key (studio_id, token_hash),
  foreign key (studio_id, person_id) references person
);
create index login_api_tokens on login (studio_id, api_token_id) where api_token_id is not null;
create index login_by_person on login (studio_id, person_id);

create table resource (
  studio_id uuid references studio,
  id uuid,
  kind text not null,
  name text not null,
  primary key (studio_id, id),
  constraint resource_name unique (studio_id, kind, name)
);

create table service (
  studio_id uuid references studio,
  id uuid,
  name text not null,
  minutes integer not null,
  colour integer not null,
  is_retired boolean not null,
  primary key (studio_id, id)
);

create table hours (
  studio_id uuid,
  id uuid,
  resource_id uuid not null,
  week_of date,
  version integer not null,
  bands jsonb,
  primary key (studio_id, id),
  foreign key (studio_id, resource_id) references resource,
  constraint hours_week unique nulls not distinct (studio_id, week_of, resource_id)
);

create table weekly_slot (
  studio_id uuid references studio,
  id uuid,
  name text not null,
  next_on date not null,
  time time not null,
  minutes integer not null,
  capacity integer not null,
  instructor_id uuid,
  room_id uuid,
  booking_open boolean not null,
  waitlist_open boolean not null,
  skips_holidays boolean not null,
  ends_before date,
  due_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, instructor_id) references resource,
  foreign key (studio_id, room_id) references resource
);
create index weekly_slot_due on weekly_slot (due_at) where due_at is not null;

create table holiday (
  studio_id uuid references studio,
  id uuid,
  day date not null,
  name text not null,
  primary key (studio_id, id),
  constraint holiday_day unique (studio_id, day)
);

create table lesson (
  studio_id uuid references studio,
  id uuid,
  kind text not null,
  name text not null,
  starts_at timestamptz not null,
  ends_at timestamptz not null,
  instructor_id uuid,
  room_id uuid,
  booking_open boolean not null,
  waitlist_open boolean not null,
  capacity integer not null,
  confirmed integer not null,
  awaiting_approval integer not null,
  offered integer not null,
  waiting integer not null,
  due_at timestamptz,
  rescheduled_at timestamptz,
  cancelled_at timestamptz,
  is_listed boolean not null,
  slot_id uuid,
  service_id uuid,
  channel text,
  at_once integer not null,
  primary key (studio_id, id),
  foreign key (studio_id, service_id) references service,
  foreign key (studio_id, slot_id) references weekly_slot,
  foreign key (studio_id, instructor_id) references resource,
  foreign key (studio_id, room_id) references resource,
  constraint lesson_times check (starts_at < ends_at),
  constraint lesson_seats check (
    least(confirmed, awaiting_approval, offered) >= 0 and confirmed + awaiting_approval + offered <= capacity)
) with (fillfactor = 85);
create index lesson_by_start on lesson (studio_id, starts_at, id);
create index lesson_by_slot on lesson (studio_id, slot_id, starts_at) where slot_id is not null;
create index lesson_by_instructor on lesson (studio_id, instructor_id, starts_at) where instructor_id is not null;
create index lesson_by_room on lesson (studio_id, room_id, starts_at) where room_id is not null;
create index lesson_unlisted on lesson (studio_id, starts_at) where not is_listed;
create index lesson_due on lesson (due_at) where due_at is not null;

create table pass_type (
  studio_id uuid references studio,
  id uuid,
  name text not null,
  kind text,
  total integer,
  days integer not null,
  price bigint,
  per_day integer,
  per_week integer,
  is_retired boolean not null,
  primary key (studio_id, id)
);

create table pass (
  studio_id uuid,
  id uuid,
  member_id uuid not null,
  name text not null,
  kind text,
  total integer,
  balance integer not null constraint pass_balance check (balance >= 0),
  entries integer not null,
  posted_at timestamptz,
  starts_on date not null,
  ends_on date not null,
  days integer not null,
  is_renewable boolean not null,
  price bigint,
  per_day integer,
  per_week integer,
  holds jsonb not null,
  closed_on date,
  refund bigint,
  moved_to uuid,
  primary key (studio_id, id),
  foreign key (studio_id, moved_to) references pass,
  foreign key (studio_id, member_id) references person
) with (fillfactor = 85);
create index pass_by_member on pass (studio_id, member_id, ends_on);
create index pass_moved on pass (studio_id, moved_to) where moved_to is not null;

create table waitlist_entry (
  studio_id uuid,
  id uuid,
  lesson_id uuid not null,
  member_id uuid not null,
  requested_at timestamptz not null,
  sequence integer not null,
  corrected_at timestamptz,
  accepts_for_her boolean not null,
  status text not null,
  ended_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, lesson_id) references lesson,
  foreign key (studio_id, member_id) references person,
  constraint waitlist_entry_sequence unique (studio_id, lesson_id, sequence),
  constraint waitlist_entry_live check ((status = 'waiting') = (ended_at is null))
);
create index waitlist_entry_by_member on waitlist_entry (studio_id, member_id, requested_at);
create unique index waitlist_entry_one_live on waitlist_entry (studio_id, member_id, lesson_id) where ended_at is null;

create table offer (
  studio_id uuid,
  id uuid,
  entry_id uuid not null,
  lesson_id uuid not null,
  member_id uuid not null,
  status text not null,
  delivery text not null,
  made_at timestamptz not null,
  deadline timestamptz not null,
  ended_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, entry_id) references waitlist_entry,
  foreign key (studio_id, lesson_id) references lesson,
  foreign key (studio_id, member_id) references person,
  constraint offer_live check ((status = 'open') = (ended_at is null))
);
create unique index offer_one_open on offer (studio_id, entry_id) where ended_at is null;
create index offer_by_lesson on offer (studio_id, lesson_id);
create index offer_by_member on offer (studio_id, member_id, made_at, id);

create table note (
  studio_id uuid references studio,
  id uuid,
  member_id uuid,
  body text not null,
  primary key (studio_id, id),
  foreign key (studio_id, member_id) references person
);
create index note_by_member on note (studio_id, member_id) where member_id is not null;

create table booking (
  studio_id uuid,
  id uuid,
  lesson_id uuid not null,
  member_id uuid not null,
  status text not null,
  starts_at timestamptz not null,
  ends_at timestamptz not null,
  free_cancel_until timestamptz not null,
  charge text not null,
  -- These two have no foreign key: the ledger points back here, and `binjari audit` compares both sides.
  pass_id uuid,
  deduction_id uuid,
  offer_id uuid,
  in_place_of uuid,
  held_until timestamptz,
  auto_approve_at timestamptz,
  by_exception boolean not null,
  ruling text,
  attendance text,
  cancel_reason text,
  note_id uuid,
  created_at timestamptz not null,
  confirmed_at timestamptz,
  ended_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, lesson_id) references lesson,
  foreign key (studio_id, member_id) references person,
  foreign key (studio_id, offer_id) references offer,
  foreign key (studio_id, in_place_of) references booking,
  foreign key (studio_id, note_id) references note,
  constraint booking_live check ((status = any ('{awaiting_approval,confirmed}')) = (ended_at is null))
);
-- The last column is null for an ended booking, and nulls never collide. So one index both
-- finds all of a lesson's bookings and allows a member a single live one.
create unique index booking_one_live on booking (studio_id, lesson_id, member_id, nullif(ended_at is null, false));
create index booking_by_member on booking (studio_id, member_id, starts_at);
create index booking_undecided on booking (studio_id, ends_at) where held_until is not null;
create index booking_late_undecided on booking (studio_id, starts_at) where ruling = 'pending';
create index booking_owed on booking (studio_id, starts_at) where charge = 'owed';
create index booking_in_place_of on booking (studio_id, in_place_of) where in_place_of is not null;
create index booking_with_note on booking (studio_id, ended_at) where note_id is not null and cancel_reason is not null;
create index booking_auto_approval on booking (auto_approve_at) where auto_approve_at is not null;

create table ledger_entry (
  studio_id uuid,
  id uuid,
  pass_id uuid not null,
  position integer not null,
  kind text not null,
  change integer not null,
  balance_before integer not null,
  balance_after integer not null,
  booking_id uuid,
  reverses_id uuid,
  note_id uuid,
  actor_role text not null,
  actor_id uuid,
  at timestamptz not null,
  primary key (studio_id, id),
  foreign key (studio_id, pass_id) references pass,
  foreign key (studio_id, booking_id) references booking,
  foreign key (studio_id, reverses_id) references ledger_entry,
  foreign key (studio_id, note_id) references note,
  constraint ledger_entry_position unique (studio_id, pass_id, position),
  constraint ledger_entry_adds_up check (balance_after = balance_before + change and balance_after >= 0)
);
create unique index ledger_entry_reversed_once on ledger_entry (studio_id, reverses_id) where reverses_id is not null;

-- A log: it names rows of several tables, and is written beside them, so it has no foreign keys.
create table history (
  studio_id uuid,
  id uuid,
  event text not null,
  member_id uuid,
  lesson_id uuid,
  subject_id uuid,
  note_id uuid,
  actor_role text not null,
  actor_id uuid,
  at timestamptz not null,
  primary key (studio_id, id)
);
create index history_by_member on history (studio_id, member_id, id) where member_id is not null;

create table correction (
  studio_id uuid,
  id uuid,
  kind text not null,
  member_id uuid not null,
  lesson_id uuid,
  target_id uuid not null,
  before text,
  after text not null,
  note_id uuid not null,
  actor_id uuid not null,
  at timestamptz not null,
  primary key (studio_id, id),
  foreign key (studio_id, member_id) references person,
  foreign key (studio_id, lesson_id) references lesson,
  foreign key (studio_id, note_id) references note,
  foreign key (studio_id, actor_id) references person
);

create table closure (
  studio_id uuid references studio,
  id uuid,
  starts_on date not null,
  ends_on date not null,
  note_id uuid not null,
  created_at timestamptz not null,
  is_lifted boolean not null,
  primary key (studio_id, id),
  foreign key (studio_id, note_id) references note
);

create table standing (
  studio_id uuid,
  id uuid,
  slot_id uuid not null,
  member_id uuid not null,
  ended_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, slot_id) references weekly_slot,
  foreign key (studio_id, member_id) references person
);
create unique index standing_one_live on standing (studio_id, slot_id, member_id) where ended_at is null;

create table standing_try (
  studio_id uuid,
  lesson_id uuid,
  member_id uuid,
  refusal text,
  primary key (studio_id, lesson_id, member_id),
  foreign key (studio_id, lesson_id) references lesson,
  foreign key (studio_id, member_id) references person
);

create table upload (
  studio_id uuid references studio,
  id uuid,
  bytes bytea not null,
  discard_at timestamptz not null,
  primary key (studio_id, id)
);

create table sign_in_code (
  studio_id uuid references studio,
  id uuid,
  phone_digest bytea not null,
  sequence integer not null,
  person_id uuid,
  offer_id uuid,
  requested_at timestamptz not null,
  wrong_tries integer not null,
  used_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, person_id) references person,
  foreign key (studio_id, offer_id) references offer,
  constraint sign_in_code_sequence unique (studio_id, phone_digest, sequence)
);

create table text_message (
  studio_id uuid,
  id uuid,
  kind text not null,
  person_id uuid not null,
  lesson_id uuid,
  subject_id uuid,
  status text not null,
  due_at timestamptz not null,
  try_at timestamptz,
  unanswered_at timestamptz,
  named_deadline timestamptz,
  tries integer not null,
  resends integer not null,
  provider text,
  provider_id text,
  failure_code text,
  taken_at timestamptz,
  check_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, person_id) references person,
  foreign key (studio_id, lesson_id) references lesson,
  constraint text_message_live check ((status = 'requested') = (try_at is not null))
);
create index text_message_by_person on text_message (studio_id, person_id, id);
create index text_message_unsent on text_message (studio_id, try_at) where try_at is not null;
create index text_message_awaited on text_message (provider, check_at) where check_at is not null;
create index text_message_codes on text_message (studio_id, due_at) where kind = 'sign_in_code';

create table text_usage (
  studio_id uuid references studio,
  day date,
  texts integer not null default 0,
  codes integer not null default 0,
  delivered integer not null default 0,
  undelivered integer not null default 0,
  texts_were_capped boolean not null default false,
  codes_were_capped boolean not null default false,
  primary key (studio_id, day)
) with (fillfactor = 85);
-- The condition is always true. Only the console states it, so no query within one studio can be planned on this.
create index text_usage_by_day on text_usage (day) where isfinite(day);

-- It has no foreign key, since the operator's books outlive a studio.
create table statement (
  studio_id uuid,
  id uuid,
  month date not null,
  studio_name text not null,
  plan_name text not null,
  members bigint not null,
  bookings bigint not null,
  texts bigint not null,
  extra_texts bigint not null,
  fee bigint not null,
  text_fee bigint not null,
  paid_at timestamptz,
  primary key (studio_id, id),
  constraint statement_month unique (studio_id, month)
);
create index statement_unpaid on statement (id) where paid_at is null and fee + text_fee > 0;

create table request (
  studio_id uuid,
  caller_id uuid,
  key text,
  request_hash bytea not null,
  status smallint not null,
  location text,
  body text not null,
  created_at timestamptz not null,
  constraint request_key primary key (studio_id, caller_id, key)
);

-- fang's table, with a studio. While a job is in progress, scheduled_at is the end of its lease.
create type fang_task_state as enum ('new', 'in_progress', 'failed', 'finished', 'retried');
create table fang_tasks (
  studio_id uuid,
  id uuid default gen_random_uuid(),
  metadata jsonb not null,
  error_message text,
  state fang_task_state not null default 'new',
  task_type text not null,
  uniq_hash text not null,
  retries integer not null default 0,
  scheduled_at timestamptz not null,
  created_at timestamptz not null,
  updated_at timestamptz not null,
  primary key (studio_id, id)
);
create unique index fang_tasks_once on fang_tasks (studio_id, uniq_hash) where state <> 'failed';
-- These two spell one condition in two ways, and a query can use only the one that it spells. Or a claim, planned
-- while one studio had all the jobs, would go on to read every studio's for each that it takes.
create index fang_tasks_due on fang_tasks (task_type, scheduled_at) where state is distinct from 'failed';
create index fang_tasks_due_in_studio on fang_tasks (studio_id, task_type, scheduled_at) where state <> 'failed';
create index fang_tasks_failing on fang_tasks (updated_at) where error_message is not null;
