-- Run by the cluster's administrator. Roles belong to the cluster, so they may exist already.
do $$
declare
  definition text;
begin
  foreach definition in array array[
    -- Owns the schema and migrates it. NOINHERIT keeps the platform's policies from applying to it.
    'binjari_owner login noinherit',
    -- The API and the worker.
    'binjari_app login',
    -- Owns the few functions that look across studios.
    'binjari_platform nologin role binjari_owner'
  ] loop
    begin
      execute 'create role ' || definition;
    exception when duplicate_object or unique_violation then
      null;
    end;
  end loop;
end $$;

alter schema public owner to binjari_owner;
revoke all on schema public from public;
grant usage on schema public to binjari_app;
grant usage, create on schema public to binjari_platform;
