create table refund (
    order_number text primary key,
    euros        integer not null,
    execution_id uuid not null,
    approved_by  text
);

-- It has no key on the order, so that a second payout would show.
create table payout (
    order_number text not null,
    euros        integer not null
);

create table payout_total (
    taken_at timestamptz not null default now(),
    euros    bigint not null
);
