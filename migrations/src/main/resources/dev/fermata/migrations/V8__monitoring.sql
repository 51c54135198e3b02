-- The W3C trace context that its spans continue. Null if it was started outside any trace.
alter table execution add column traceparent text;

-- Leases and retries move due_at, so that cannot tell how long an event has waited.
alter table outbox add column created_at timestamptz not null default clock();

-- Failing events are due last, where a count that stops early would miss them.
create index outbox_failing on outbox (subscription, created_at) where failures > 0;
