with counted as (
    select
        day,
        source,
        scope,
        1 as polls,
        cast(status in ('failed', 'partial', 'interrupted') as bigint) as failed,
        checked,
        changed,
        cast(seconds is not null as bigint) as finished,
        seconds
    from {{ ref('stg_polls') }}
    union all
    -- Old polls that found nothing are kept only as totals.
    select {{ utc_day('days.first_at') }}, source, scope, days.polls, failed, checked, 0, finished, seconds
    from {{ source('raw', 'poll_days') }} as days
    inner join {{ source('raw', 'polls') }} as polled on days.poll_id = polled.id
)

select
    day,
    source,
    scope,
    cast(sum(polls) as bigint) as polls,
    cast(sum(failed) as bigint) as failed_polls,
    count(*) filter (changed > 0) as polls_with_changes,
    cast(sum(checked) as bigint) as items_checked,
    cast(sum(changed) as bigint) as items_changed,
    sum(seconds) / nullif(sum(finished), 0) as mean_seconds
from counted
group by day, source, scope
