-- For each kind of fault, how many there were and how many provably hit work in flight.
with work as (
    -- A call that changes something, or a plain step, which throws at once if at all.
    select process, sent as began, answered as ended, outcome = 'died' as died, skew from call
    where verb in ('start', 'approve', 'reject', 'cancel', 'signal')
    union all
    select process, began, returned, false, 0 from run join result using (run)
    union all
    select process, began, null, true, 0 from run
    where step = 'work' and not exists (select from result where result.run = run.run) and not exists (
        select from history
        where history.execution_id = run.execution_id and type = 'step.failed' and node = step)),
on_instances as (
    select kind, fault.began from fault join work using (process)
    where case kind
        when 'kill' then died and work.began between fault.began - interval '1 second' and fault.began
        when 'freeze' then work.began < fault.began and work.ended > fault.ended
        when 'skew' then abs(skew) > 60 and work.began between fault.began and fault.ended end
    group by 1, 2),
on_the_wire as (
    select kind, began, min(at) as first, max(at) as last from fault join wire on at between began and ended
    where what = case
        when kind in ('stop', 'crash') then 'transaction broken'
        when kind = 'read-only' then 'write refused'
        when kind = 'cut-before' then 'commit withheld'
        when kind in ('cut-during', 'cut-after') then 'commit reply lost' end
    group by 1, 2),
-- The engine's own polling is no work. A cut is noted only for a transaction that held a transition.
on_the_database as (
    select kind, began from on_the_wire
    where kind like 'cut-%' or exists (select from work where work.began <= last and work.ended >= first))
select kind, count(*), count(hit.began)
from fault left join (table on_instances union all table on_the_database) as hit using (kind, began)
group by kind
