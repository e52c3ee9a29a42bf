-- The setting defaults to true, and an upgrade must start no new texts.
call migrate_each_studio(
  $$update studio set settings = settings || '{"sends_lesson_texts": false}' where studio_id = $1$$,
  $$select count(*) from studio where studio_id = $1$$);

-- The calendar feed counts a lesson's revisions.
create index history_lesson_revisions on history (studio_id, lesson_id) where event in ('class_moved', 'class_edited');

-- The dates are those of the Python package `holidays` 0.112. A date that the operator has added keeps its name.
insert into public_holiday (day, name, english_name) values
  ('2029-01-01', '신정', 'New Year''s Day'),
  ('2029-02-12', '설날', 'Seollal'),
  ('2029-02-13', '설날', 'Seollal'),
  ('2029-02-14', '설날', 'Seollal'),
  ('2029-03-01', '삼일절', 'Independence Movement Day'),
  ('2029-05-01', '노동절', 'Labour Day'),
  ('2029-05-05', '어린이날', 'Children''s Day'),
  ('2029-05-07', '어린이날 대체공휴일', 'Children''s Day (substitute)'),
  ('2029-05-20', '부처님오신날', 'Buddha''s Birthday'),
  ('2029-05-21', '부처님오신날 대체공휴일', 'Buddha''s Birthday (substitute)'),
  ('2029-06-06', '현충일', 'Memorial Day'),
  ('2029-07-17', '제헌절', 'Constitution Day'),
  ('2029-08-15', '광복절', 'Liberation Day'),
  ('2029-09-21', '추석', 'Chuseok'),
  ('2029-09-22', '추석', 'Chuseok'),
  ('2029-09-23', '추석', 'Chuseok'),
  ('2029-09-24', '추석 대체공휴일', 'Chuseok (substitute)'),
  ('2029-10-03', '개천절', 'National Foundation Day'),
  ('2029-10-09', '한글날', 'Hangul Day'),
  ('2029-12-25', '성탄절', 'Christmas Day'),
  ('2030-01-01', '신정', 'New Year''s Day'),
  ('2030-02-02', '설날', 'Seollal'),
  ('2030-02-03', '설날', 'Seollal'),
  ('2030-02-04', '설날', 'Seollal'),
  ('2030-02-05', '설날 대체공휴일', 'Seollal (substitute)'),
  ('2030-03-01', '삼일절', 'Independence Movement Day'),
  ('2030-03-27', '대통령 선거일', 'Presidential election'),
  ('2030-05-01', '노동절', 'Labour Day'),
  ('2030-05-05', '어린이날', 'Children''s Day'),
  ('2030-05-06', '어린이날 대체공휴일', 'Children''s Day (substitute)'),
  ('2030-05-09', '부처님오신날', 'Buddha''s Birthday'),
  ('2030-06-06', '현충일', 'Memorial Day'),
  ('2030-06-12', '지방선거일', 'Local elections'),
  ('2030-07-17', '제헌절', 'Constitution Day'),
  ('2030-08-15', '광복절', 'Liberation Day'),
  ('2030-09-11', '추석', 'Chuseok'),
  ('2030-09-12', '추석', 'Chuseok'),
  ('2030-09-13', '추석', 'Chuseok'),
  ('2030-10-03', '개천절', 'National Foundation Day'),
  ('2030-10-09', '한글날', 'Hangul Day'),
  ('2030-12-25', '성탄절', 'Christmas Day'),
  ('2031-01-01', '신정', 'New Year''s Day'),
  ('2031-01-22', '설날', 'Seollal'),
  ('2031-01-23', '설날', 'Seollal'),
  ('2031-01-24', '설날', 'Seollal'),
  ('2031-03-01', '삼일절', 'Independence Movement Day'),
  ('2031-03-03', '삼일절 대체공휴일', 'Independence Movement Day (substitute)'),
  ('2031-05-01', '노동절', 'Labour Day'),
  ('2031-05-05', '어린이날', 'Children''s Day'),
  ('2031-05-28', '부처님오신날', 'Buddha''s Birthday'),
  ('2031-06-06', '현충일', 'Memorial Day'),
  ('2031-07-17', '제헌절', 'Constitution Day'),
  ('2031-08-15', '광복절', 'Liberation Day'),
  ('2031-09-30', '추석', 'Chuseok'),
  ('2031-10-01', '추석', 'Chuseok'),
  ('2031-10-02', '추석', 'Chuseok'),
  ('2031-10-03', '개천절', 'National Foundation Day'),
  ('2031-10-09', '한글날', 'Hangul Day'),
  ('2031-12-25', '성탄절', 'Christmas Day'),
  ('2032-01-01', '신정', 'New Year''s Day'),
  ('2032-02-10', '설날', 'Seollal'),
  ('2032-02-11', '설날', 'Seollal'),
  ('2032-02-12', '설날', 'Seollal'),
  ('2032-03-01', '삼일절', 'Independence Movement Day'),
  ('2032-04-14', '국회의원 선거일', 'National Assembly election'),
  ('2032-05-01', '노동절', 'Labour Day'),
  ('2032-05-03', '노동절 대체공휴일', 'Labour Day (substitute)'),
  ('2032-05-05', '어린이날', 'Children''s Day'),
  ('2032-05-16', '부처님오신날', 'Buddha''s Birthday'),
  ('2032-05-17', '부처님오신날 대체공휴일', 'Buddha''s Birthday (substitute)'),
  ('2032-06-06', '현충일', 'Memorial Day'),
  ('2032-07-17', '제헌절', 'Constitution Day'),
  ('2032-07-19', '제헌절 대체공휴일', 'Constitution Day (substitute)'),
  ('2032-08-15', '광복절', 'Liberation Day'),
  ('2032-08-16', '광복절 대체공휴일', 'Liberation Day (substitute)'),
  ('2032-09-18', '추석', 'Chuseok'),
  ('2032-09-19', '추석', 'Chuseok'),
  ('2032-09-20', '추석', 'Chuseok'),
  ('2032-09-21', '추석 대체공휴일', 'Chuseok (substitute)'),
  ('2032-10-03', '개천절', 'National Foundation Day'),
  ('2032-10-04', '개천절 대체공휴일', 'National Foundation Day (substitute)'),
  ('2032-10-09', '한글날', 'Hangul Day'),
  ('2032-10-11', '한글날 대체공휴일', 'Hangul Day (substitute)'),
  ('2032-12-25', '성탄절', 'Christmas Day'),
  ('2032-12-27', '성탄절 대체공휴일', 'Christmas Day (substitute)'),
  ('2033-01-01', '신정', 'New Year''s Day'),
  ('2033-01-30', '설날', 'Seollal'),
  ('2033-01-31', '설날', 'Seollal'),
  ('2033-02-01', '설날', 'Seollal'),
  ('2033-02-02', '설날 대체공휴일', 'Seollal (substitute)'),
  ('2033-03-01', '삼일절', 'Independence Movement Day'),
  ('2033-05-01', '노동절', 'Labour Day'),
  ('2033-05-02', '노동절 대체공휴일', 'Labour Day (substitute)'),
  ('2033-05-05', '어린이날', 'Children''s Day'),
  ('2033-05-06', '부처님오신날', 'Buddha''s Birthday'),
  ('2033-06-06', '현충일', 'Memorial Day'),
  ('2033-07-17', '제헌절', 'Constitution Day'),
  ('2033-07-18', '제헌절 대체공휴일', 'Constitution Day (substitute)'),
  ('2033-08-15', '광복절', 'Liberation Day'),
  ('2033-09-07', '추석', 'Chuseok'),
  ('2033-09-08', '추석', 'Chuseok'),
  ('2033-09-09', '추석', 'Chuseok'),
  ('2033-10-03', '개천절', 'National Foundation Day'),
  ('2033-10-09', '한글날', 'Hangul Day'),
  ('2033-10-10', '한글날 대체공휴일', 'Hangul Day (substitute)'),
  ('2033-12-25', '성탄절', 'Christmas Day'),
  ('2033-12-26', '성탄절 대체공휴일', 'Christmas Day (substitute)'),
  ('2034-01-01', '신정', 'New Year''s Day'),
  ('2034-02-18', '설날', 'Seollal'),
  ('2034-02-19', '설날', 'Seollal'),
  ('2034-02-20', '설날', 'Seollal'),
  ('2034-02-21', '설날 대체공휴일', 'Seollal (substitute)'),
  ('2034-03-01', '삼일절', 'Independence Movement Day'),
  ('2034-05-01', '노동절', 'Labour Day'),
  ('2034-05-05', '어린이날', 'Children''s Day'),
  ('2034-05-25', '부처님오신날', 'Buddha''s Birthday'),
  ('2034-05-31', '지방선거일', 'Local elections'),
  ('2034-06-06', '현충일', 'Memorial Day'),
  ('2034-07-17', '제헌절', 'Constitution Day'),
  ('2034-08-15', '광복절', 'Liberation Day'),
  ('2034-09-26', '추석', 'Chuseok'),
  ('2034-09-27', '추석', 'Chuseok'),
  ('2034-09-28', '추석', 'Chuseok'),
  ('2034-10-03', '개천절', 'National Foundation Day'),
  ('2034-10-09', '한글날', 'Hangul Day'),
  ('2034-12-25', '성탄절', 'Christmas Day'),
  ('2035-01-01', '신정', 'New Year''s Day'),
  ('2035-02-07', '설날', 'Seollal'),
  ('2035-02-08', '설날', 'Seollal'),
  ('2035-02-09', '설날', 'Seollal'),
  ('2035-03-01', '삼일절', 'Independence Movement Day'),
  ('2035-03-28', '대통령 선거일', 'Presidential election'),
  ('2035-05-01', '노동절', 'Labour Day'),
  ('2035-05-05', '어린이날', 'Children''s Day'),
  ('2035-05-07', '어린이날 대체공휴일', 'Children''s Day (substitute)'),
  ('2035-05-15', '부처님오신날', 'Buddha''s Birthday'),
  ('2035-06-06', '현충일', 'Memorial Day'),
  ('2035-07-17', '제헌절', 'Constitution Day'),
  ('2035-08-15', '광복절', 'Liberation Day'),
  ('2035-09-15', '추석', 'Chuseok'),
  ('2035-09-16', '추석', 'Chuseok'),
  ('2035-09-17', '추석', 'Chuseok'),
  ('2035-09-18', '추석 대체공휴일', 'Chuseok (substitute)'),
  ('2035-10-03', '개천절', 'National Foundation Day'),
  ('2035-10-09', '한글날', 'Hangul Day'),
  ('2035-12-25', '성탄절', 'Christmas Day')
on conflict (day) do nothing;

-- The page starts after the cursor's slug, which outlives a deleted studio. `pattern` is matched as in the member
-- search, since lower() folds only ASCII in a database with LC_CTYPE=C.
set local role binjari_platform;

drop function studio_totals;
create function studio_totals(after_slug text, pattern text, how_many bigint, now timestamptz)
returns table (id uuid, slug text, name text, plan_name text, suspended_at timestamptz, delete_at timestamptz,
  members bigint, bookings bigint, texts bigint)
language plpgsql stable security definer set search_path = public, pg_temp as $$
declare
  zone text;
  month timestamp;
begin
  for id, slug, name, plan_name, suspended_at, delete_at, zone in
    select s.studio_id, s.slug, s.name, s.plan ->> 'name', s.suspended_at, s.delete_at, s.settings ->> 'timezone'
    from studio s
    where s.slug > after_slug and normalize(s.slug || ' ' || s.name, nfd) ~ pattern and coalesce(s.delete_at > now, true)
    order by s.slug limit how_many
  loop
    month := date_trunc('month', now at time zone zone);
    select count(*) into members from person where studio_id = studio_totals.id and is_member and is_active;
    select coalesce(sum(confirmed), 0) into bookings from lesson where studio_id = studio_totals.id
      and starts_at >= month at time zone zone and starts_at < (month + interval '1 month') at time zone zone;
    select coalesce(sum(u.texts), 0) into texts from text_usage u where studio_id = studio_totals.id and day >= month::date;
    return next;
  end loop;
end $$;
revoke all on function studio_totals from public;
grant execute on function studio_totals to binjari_app;

set local role binjari_owner;
