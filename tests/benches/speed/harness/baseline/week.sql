-- Read the 40 classes of one week.
\set studio random(1, 50)
begin;
select set_config('app.studio_id', :studio::text, true);
select * from class where '2027-01-04Z' <= starts_at and starts_at < '2027-01-11Z' order by starts_at;
commit;
