-- Until now only an explicit choice could change `language` from its default.
alter table person add column is_language_chosen boolean not null default false;
grant update (is_language_chosen) on person to binjari_app;
grant select (language, is_language_chosen) on person to binjari_platform;
call migrate_each_studio(
  $$update person set is_language_chosen = true where studio_id = $1 and language <> 'ko'$$,
  $$select count(*) from person where studio_id = $1 and language <> 'ko'$$);

alter table sign_in_code add column language text check (language in ('ko', 'en'));

-- The reason for a ruling was only in the history. The latest event has the reason for the current ruling.
alter table booking add column ruling_note_id uuid;
grant update (ruling_note_id) on booking to binjari_app;
call add_foreign_key('booking', 'ruling_note_id', 'note');
call migrate_each_studio(
  $$update booking b set ruling_note_id = (
      select h.note_id from history h
      where h.studio_id = $1 and h.member_id = b.member_id and h.subject_id = b.id and h.event in ('charged', 'waived')
      order by h.id desc limit 1)
    where b.studio_id = $1 and b.ruling in ('charged', 'waived')$$,
  $$select count(*) from booking where studio_id = $1 and ruling in ('charged', 'waived')$$);
