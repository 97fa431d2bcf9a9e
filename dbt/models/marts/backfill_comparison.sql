with outcomes as (
    select
        again.backfill_id,
        count(*) as versions,
        count(*) filter (again.is_match and live.is_match is not true) as newly_matched,
        count(*) filter (not again.is_match and is_settled and live.is_match) as no_longer_matched,
        count(*) filter (again.is_match and live.is_match) as still_matched,
        count(*) filter (not again.is_match and is_settled and live.is_match is not true) as still_unmatched,
        count(*) filter (again.is_unsure) as unsure,
        count(*) filter (again.is_undecided) as unjudged
    from (select *, not (is_undecided or is_unsure) as is_settled from {{ ref('stg_evaluations') }}) as again
    left join (select * from {{ ref('stg_evaluations') }} where backfill_id is null) as live
        using (watch, object_id, version)
    where again.backfill_id is not null
    group by again.backfill_id
),

spent as (
    select backfill_id, count(*) as calls, sum(cost_usd) as cost_usd
    from {{ ref('stg_llm_calls') }}
    group by backfill_id
)

select
    backfills.id as backfill_id,
    backfills.watch,
    watches.owner,
    backfills.condition_version,
    backfills.model,
    backfills.is_batch,
    backfills.created_at,
    backfills.cancelled_at,
    {% for count in ('versions', 'newly_matched', 'no_longer_matched', 'still_matched', 'still_unmatched', 'unjudged') %}
    coalesce(outcomes.{{ count }}, 0) as {{ count }},
    {% endfor %}
    coalesce(spent.calls, 0) as calls,
    if(spent.calls is null, 0, spent.cost_usd) as cost_usd,
    coalesce(outcomes.unsure, 0) as unsure
from {{ source('raw', 'backfills') }} as backfills
left join outcomes on backfills.id = outcomes.backfill_id
left join spent on backfills.id = spent.backfill_id
left join {{ source('raw', 'watches') }} as watches on backfills.watch = watches.name
