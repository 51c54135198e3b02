-- Why the last attempt failed. A dropped mail stays until due_at, only so that the console can show it.
alter table mail add column error text, add column dropped boolean not null default false;

create index mail_failed on mail (tenant, created_at) where error is not null;
