-- A table for each kind of file in the ledger. The last column is when the row was written, by the true clock.
create schema ledger;
set search_path = ledger, fermata, public;
set work_mem = '128MB';
set jit = off;

-- Written by the harness.
create unlogged table call (
    process int, verb text, subject text, argument text, outcome text, detail text, skew int, sent timestamptz,
    answered timestamptz);
create unlogged table message (queue text, id text, sent timestamptz);
create unlogged table fault (kind text, process int, began timestamptz, ended timestamptz);
create unlogged table wire (what text, at timestamptz);
create unlogged table death (process int, killed boolean, at timestamptz);
create unlogged table finish (left_in_queues int, load_stopped timestamptz, at timestamptz);

-- Written by the steps, the pollers and the listener. A run that threw or died has no result.
create unlogged table run (
    run text, process int, execution_id uuid, step text, attempt int, idempotency_key text, began timestamptz);
create unlogged table result (run text, returned timestamptz);
create unlogged table receipt (message_id text, at timestamptz);
create unlogged table delivery (execution_id uuid, seq int, type text, at timestamptz);
