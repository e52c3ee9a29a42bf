-- A statement shares its month among the plans that the studio had in it.
alter table studio add column earlier_plans jsonb not null default '[]';
grant update (earlier_plans) on studio to binjari_app;

alter table statement add column fee_lines jsonb not null default '[]';
