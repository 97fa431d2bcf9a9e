with marked as (
    select
        -- A person's verdict is no credit to the judge.
        evaluations.* replace (evaluations.is_match and not evaluations.is_decided_by_person as is_match),
        marks.should_notify as is_wanted,
        evaluations.decided_at > marks.marked_at
        and not evaluations.is_decided_by_person
        and (marks.is_example or (evaluations.backfill_id is null and calls.model is not distinct from 'local'))
            as was_taught
    from {{ ref('stg_feedback') }} as marks
    inner join {{ ref('stg_evaluations') }} as evaluations using (watch, object_id, version)
    left join {{ ref('stg_llm_calls') }} as calls on evaluations.first_call_id = calls.call_id
    where not evaluations.is_undecided and evaluations.decided_at is not null
)

select
    watch,
    owner,
    condition_version,
    backfill_id,
    count(*) filter (not was_taught) as marked,
    count(*) filter (not was_taught and is_match and is_wanted) as found,
    count(*) filter (not was_taught and is_match and not is_wanted) as wrong,
    count(*) filter (not was_taught and not is_match and is_wanted) as missed,
    count(*) filter (not was_taught and not is_match and not is_wanted) as rightly_silent,
    count(*) filter (was_taught) as left_out,
    found / nullif(found + wrong, 0) as precision,
    found / nullif(found + missed, 0) as recall
from marked
group by watch, owner, condition_version, backfill_id
