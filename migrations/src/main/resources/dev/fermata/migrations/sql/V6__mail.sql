-- Mail ----------------------------------------------------------------------------------------------------------------

-- What all nodes share about the SMTP server, whose limits count for the whole account. It has one row.
create table mail_server (
    id           boolean primary key default true check (id),
    -- The node that sent last. Others leave it the next turn, so that only one has connections open.
    sender       uuid,
    next_turn_at timestamptz not null default 'epoch',
    paused_until timestamptz not null default 'epoch',
    -- The pauses since the server last took a mail.
    failures     int not null default 0,
    -- What has been wrong with the server or the settings since then.
    error        text
);

insert into mail_server default values;

-- A page of undelivered mail may end within one event's rows, which share their time.
drop index mail_failing_by_age;
create index mail_failing_by_age on mail (tenant, created_at, execution_id, seq, recipient) where error is not null;
