-- Consents, cautions, lesson notes, and the calendar feeds of instructors.

-- Each grant and withdrawal is a row, and a member's latest row for a purpose is in effect. `member_id` changes in a
-- merge, and an erasure deletes the rows.
create table consent (
  studio_id uuid,
  id uuid,
  member_id uuid not null,
  purpose text not null,
  is_granted boolean not null,
  recorded_by uuid,
  signed_on date,
  at timestamptz not null,
  primary key (studio_id, id),
  foreign key (studio_id, member_id) references person,
  foreign key (studio_id, recorded_by) references person,
  constraint consent_signed check ((signed_on is not null) = (is_granted and recorded_by is not null))
);
create index consent_by_member on consent (studio_id, member_id, purpose, id);

create table caution (
  studio_id uuid,
  id uuid,
  member_id uuid not null,
  text text not null,
  ends_on date,
  created_at timestamptz not null,
  primary key (studio_id, id),
  foreign key (studio_id, member_id) references person
);
create index caution_by_member on caution (studio_id, member_id, id);

create table lesson_note (
  studio_id uuid,
  id uuid,
  member_id uuid not null,
  lesson_id uuid,
  author_id uuid not null,
  text text not null,
  created_at timestamptz not null,
  edited_at timestamptz,
  primary key (studio_id, id),
  foreign key (studio_id, member_id) references person,
  foreign key (studio_id, lesson_id) references lesson,
  foreign key (studio_id, author_id) references person
);
create index lesson_note_by_member on lesson_note (studio_id, member_id, id);

create table teaching_feed (
  studio_id uuid,
  id uuid,
  person_id uuid not null,
  primary key (studio_id, id),
  foreign key (studio_id, person_id) references person,
  constraint teaching_feed_person unique (studio_id, person_id)
);

call protect_tenant_table('consent');
call protect_tenant_table('caution');
call protect_tenant_table('lesson_note');
call protect_tenant_table('teaching_feed');
grant update (member_id), delete on consent to binjari_app;
grant update (member_id, text, ends_on), delete on caution to binjari_app;
grant update (member_id, text, edited_at), delete on lesson_note to binjari_app;
grant delete on teaching_feed to binjari_app;
