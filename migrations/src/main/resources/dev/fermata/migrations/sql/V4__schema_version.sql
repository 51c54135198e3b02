-- Which engines may work on this schema -------------------------------------------------------------------------------

-- An engine names the version of the schema that it was built for. A later script that older engines must not work
-- after replaces this function with a higher number, and they stop with its commit.
create function require_schema_version(known int) returns boolean language plpgsql stable as $$
begin
    if known < 2 then
        raise exception 'This schema needs Fermata 0.2.0 or later.' using errcode = 'FM001';
    end if;
    return true;
end $$;

-- The engine reads the time through this, so the check costs no round trip, and works behind a pooler and in a caller's
-- transaction. clock() remains the source of time, for tests to replace.
create function clock(known int) returns timestamptz language sql volatile
    return case when require_schema_version(known) then clock() end;
