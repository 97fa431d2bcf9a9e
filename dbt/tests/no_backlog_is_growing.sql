{{ config(tags=['vedette_health']) }}

select name
from {{ ref('backlog') }}
-- What waits for a member's own limit or receiver is that member's problem.
where is_growing and not contains(name, '/')
