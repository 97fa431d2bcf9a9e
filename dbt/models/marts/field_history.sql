with extractions as (
    -- A chart needs one value for a version, so the live verdict goes first, and then the newest backfill.
    select object_id, version, watch, backfill_id, extracted
    from {{ ref('stg_evaluations') }}
    where extracted is not null
    qualify row_number() over (partition by watch, object_id, version order by backfill_id desc nulls first) = 1
),

records as (
    select *, 'source' as origin, null as watch, null as backfill_id, fields as record
    from {{ ref('stg_versions') }}
    union all
    select versions.*, 'extracted', extractions.watch, extractions.backfill_id, extractions.extracted
    from extractions
    inner join {{ ref('stg_versions') }} as versions using (object_id, version)
),

entries as (
    select *, unnest(map_entries(json_transform(record, '"MAP(VARCHAR, VARCHAR)"'))) as entry
    from records
    where change != 'deleted'
)

select
    seen_at,
    changed_at,
    source,
    scope,
    object_id,
    external_id,
    version,
    title,
    url,
    origin,
    watch,
    backfill_id,
    -- A rule may spell a field with capitals, which it is stored without.
    entry.key collate nocase as field,
    entry.value as value_text,
    -- A cast alone would also read 0x1F, 1_000 and "nan".
    case
        when regexp_full_match(value_text, '[-+]?\d*\.?\d+([eE][-+]?\d\d?)?') then try_cast(value_text as double)
        -- Of a price in euros, 1,200 and 1.200 can each mean either.
        when regexp_full_match(value_text, '-?([$£¥] ?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?|€ ?\d+(\.\d\d?)?)')
            then try_cast(regexp_replace(value_text, '[$£¥€, ]', '', 'g') as double)
        when regexp_full_match(value_text, '-?(€ ?\d+,\d\d?|\d+([.,]\d\d?)? ?€)')
            then try_cast(replace(regexp_replace(value_text, '[€ ]', '', 'g'), ',', '.') as double)
    end as value_number,
    case lower(value_text) when 'true' then true when 'false' then false end as value_boolean,
    if(regexp_matches(value_text, '^\d{4}-\d\d-\d\d($|[T ])'), try_cast(value_text[:10] as date), null) as value_date
from entries
where entry.value != ''
