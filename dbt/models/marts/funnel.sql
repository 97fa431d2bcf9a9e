with delivered as (
    select evaluation_id
    from {{ ref('stg_deliveries') }}
    group by evaluation_id
    having bool_and(state = 'done')
)

select
    day,
    watch,
    owner,
    count(*) as changes,
    count(*) filter (passed_rules) as passed_rules,
    count(*) filter (is_judged) as judged,
    count(*) filter (status = 'matched') as matched,
    count(delivered.evaluation_id) as delivered,
    count(*) filter (status = 'repeated') as held_as_repeats,
    count(*) filter (is_undecided) as undecided,
    count(*) filter (is_skipped_by_gate) as skipped_by_gate,
    count(*) filter (is_unsure) as unsure
from {{ ref('stg_evaluations') }}
left join delivered using (evaluation_id)
where backfill_id is null
group by day, watch, owner
