-- From the schema of 0.1.0 to that of 0.2.0. The conventions are those of the first script.

-- The unbroken periods in which each engine could take votes. An automatic approval gets back the time that none covers.
create table uptime (
    id    uuid primary key,
    since timestamptz not null,
    until timestamptz not null
);

create index uptime_by_end on uptime (until);

-- 0.1.0 kept no such record, so it counts as having run until its last event. Only a wait that is still open can care.
insert into uptime (id, since, until)
select gen_random_uuid(), 'epoch', (select max(at) from history)
where exists (select from suspension where status = 'pending' and timeout_behavior = 'autoApprove');

-- The title that it was made under. Null while that is still the suspension's, which only a move changes.
alter table decision add column title text;
