SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA vedette;
CREATE FUNCTION vedette.tally_calls_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'calls' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.watch AS name, CASE WHEN old_rows.cost_usd IS NOT NULL THEN 'priced' WHEN old_rows.status = 'outage' THEN 'outage' ELSE 'unpriced' END AS part, -1 AS total, -1 * coalesce(old_rows.cost_usd, 0) AS amount FROM old_rows WHERE old_rows.watch IS NOT NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_calls_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'calls' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT new_rows.watch AS name, CASE WHEN new_rows.cost_usd IS NOT NULL THEN 'priced' WHEN new_rows.status = 'outage' THEN 'outage' ELSE 'unpriced' END AS part, 1 AS total, 1 * coalesce(new_rows.cost_usd, 0) AS amount FROM new_rows WHERE new_rows.watch IS NOT NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_calls_update() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'calls' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.watch AS name, CASE WHEN old_rows.cost_usd IS NOT NULL THEN 'priced' WHEN old_rows.status = 'outage' THEN 'outage' ELSE 'unpriced' END AS part, -1 AS total, -1 * coalesce(old_rows.cost_usd, 0) AS amount FROM old_rows WHERE old_rows.watch IS NOT NULL UNION ALL SELECT new_rows.watch AS name, CASE WHEN new_rows.cost_usd IS NOT NULL THEN 'priced' WHEN new_rows.status = 'outage' THEN 'outage' ELSE 'unpriced' END AS part, 1 AS total, 1 * coalesce(new_rows.cost_usd, 0) AS amount FROM new_rows WHERE new_rows.watch IS NOT NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_calls_update_switch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
            DECLARE switched text := set_config('vedette.tally_calls_update', 'on', TRUE);
            BEGIN RETURN NULL; END $$;
CREATE FUNCTION vedette.tally_changes_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'changes' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.watch AS name, old_rows.status AS part, -1 AS total, -1 * CASE WHEN old_rows.unread_parts > 0 THEN 1 ELSE 0 END AS amount FROM old_rows WHERE old_rows.backfill_id = 0) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_changes_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'changes' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT new_rows.watch AS name, new_rows.status AS part, 1 AS total, 1 * CASE WHEN new_rows.unread_parts > 0 THEN 1 ELSE 0 END AS amount FROM new_rows WHERE new_rows.backfill_id = 0) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_changes_update() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'changes' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.watch AS name, old_rows.status AS part, -1 AS total, -1 * CASE WHEN old_rows.unread_parts > 0 THEN 1 ELSE 0 END AS amount FROM old_rows WHERE old_rows.backfill_id = 0 UNION ALL SELECT new_rows.watch AS name, new_rows.status AS part, 1 AS total, 1 * CASE WHEN new_rows.unread_parts > 0 THEN 1 ELSE 0 END AS amount FROM new_rows WHERE new_rows.backfill_id = 0) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_changes_update_switch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
            DECLARE switched text := set_config('vedette.tally_changes_update', 'on', TRUE);
            BEGIN RETURN NULL; END $$;
CREATE FUNCTION vedette.tally_objects_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'objects' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.source AS name, old_rows.scope AS part, -1 AS total, -1 * 0 AS amount FROM old_rows WHERE old_rows.deleted_at IS NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_objects_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'objects' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT new_rows.source AS name, new_rows.scope AS part, 1 AS total, 1 * 0 AS amount FROM new_rows WHERE new_rows.deleted_at IS NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_objects_update() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'objects' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.source AS name, old_rows.scope AS part, -1 AS total, -1 * 0 AS amount FROM old_rows WHERE old_rows.deleted_at IS NULL UNION ALL SELECT new_rows.source AS name, new_rows.scope AS part, 1 AS total, 1 * 0 AS amount FROM new_rows WHERE new_rows.deleted_at IS NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_objects_update_switch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
            DECLARE switched text := set_config('vedette.tally_objects_update', 'on', TRUE);
            BEGIN RETURN NULL; END $$;
CREATE FUNCTION vedette.tally_runs_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'runs' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.workflow AS name, old_rows.status AS part, -1 AS total, -1 * 0 AS amount FROM old_rows WHERE TRUE) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_runs_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'runs' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT new_rows.workflow AS name, new_rows.status AS part, 1 AS total, 1 * 0 AS amount FROM new_rows WHERE TRUE) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_runs_update() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'runs' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.workflow AS name, old_rows.status AS part, -1 AS total, -1 * 0 AS amount FROM old_rows WHERE TRUE UNION ALL SELECT new_rows.workflow AS name, new_rows.status AS part, 1 AS total, 1 * 0 AS amount FROM new_rows WHERE TRUE) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_runs_update_switch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
            DECLARE switched text := set_config('vedette.tally_runs_update', 'on', TRUE);
            BEGIN RETURN NULL; END $$;
CREATE FUNCTION vedette.tally_screened_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'screened' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.watch AS name, old_rows.condition_version || CASE WHEN old_rows.should_notify THEN ' match' WHEN NOT old_rows.should_notify THEN ' other' WHEN old_rows.stage = 'gate' THEN ' skip' ELSE ' waiting' END AS part, -1 AS total, -1 * CASE WHEN old_rows.gate_chance < 1 THEN 1 ELSE 0 END AS amount FROM old_rows WHERE old_rows.backfill_id = 0 AND old_rows.gate_chance IS NOT NULL AND old_rows.condition_version IS NOT NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_screened_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'screened' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT new_rows.watch AS name, new_rows.condition_version || CASE WHEN new_rows.should_notify THEN ' match' WHEN NOT new_rows.should_notify THEN ' other' WHEN new_rows.stage = 'gate' THEN ' skip' ELSE ' waiting' END AS part, 1 AS total, 1 * CASE WHEN new_rows.gate_chance < 1 THEN 1 ELSE 0 END AS amount FROM new_rows WHERE new_rows.backfill_id = 0 AND new_rows.gate_chance IS NOT NULL AND new_rows.condition_version IS NOT NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_screened_update() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'screened' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.watch AS name, old_rows.condition_version || CASE WHEN old_rows.should_notify THEN ' match' WHEN NOT old_rows.should_notify THEN ' other' WHEN old_rows.stage = 'gate' THEN ' skip' ELSE ' waiting' END AS part, -1 AS total, -1 * CASE WHEN old_rows.gate_chance < 1 THEN 1 ELSE 0 END AS amount FROM old_rows WHERE old_rows.backfill_id = 0 AND old_rows.gate_chance IS NOT NULL AND old_rows.condition_version IS NOT NULL UNION ALL SELECT new_rows.watch AS name, new_rows.condition_version || CASE WHEN new_rows.should_notify THEN ' match' WHEN NOT new_rows.should_notify THEN ' other' WHEN new_rows.stage = 'gate' THEN ' skip' ELSE ' waiting' END AS part, 1 AS total, 1 * CASE WHEN new_rows.gate_chance < 1 THEN 1 ELSE 0 END AS amount FROM new_rows WHERE new_rows.backfill_id = 0 AND new_rows.gate_chance IS NOT NULL AND new_rows.condition_version IS NOT NULL) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_screened_update_switch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
            DECLARE switched text := set_config('vedette.tally_screened_update', 'on', TRUE);
            BEGIN RETURN NULL; END $$;
CREATE FUNCTION vedette.tally_sends_delete() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'sends' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.destination AS name, old_rows.state AS part, -1 AS total, -1 * 0 AS amount FROM old_rows WHERE old_rows.destination <> '') AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_sends_insert() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'sends' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT new_rows.destination AS name, new_rows.state AS part, 1 AS total, 1 * 0 AS amount FROM new_rows WHERE new_rows.destination <> '') AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_sends_update() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'vedette'
    AS $$
        DECLARE net record;
        BEGIN
            FOR net IN SELECT 'sends' AS subject, name, part, sum(total) AS total, sum(amount) AS amount FROM (SELECT old_rows.destination AS name, old_rows.state AS part, -1 AS total, -1 * 0 AS amount FROM old_rows WHERE old_rows.destination <> '' UNION ALL SELECT new_rows.destination AS name, new_rows.state AS part, 1 AS total, 1 * 0 AS amount FROM new_rows WHERE new_rows.destination <> '') AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0 LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    INSERT INTO tallies (subject, name, part, total, amount) VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
CREATE FUNCTION vedette.tally_sends_update_switch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
            DECLARE switched text := set_config('vedette.tally_sends_update', 'on', TRUE);
            BEGIN RETURN NULL; END $$;
CREATE TABLE vedette.absorbed (
    poll_id bigint NOT NULL,
    kind text NOT NULL,
    field text NOT NULL,
    total bigint NOT NULL,
    last_at timestamp with time zone NOT NULL
);
CREATE TABLE vedette.action_attempts (
    id bigint NOT NULL,
    revision integer,
    action_id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    outcome text,
    detail text,
    is_recap boolean
);
CREATE SEQUENCE vedette.action_attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.action_attempts_id_seq OWNED BY vedette.action_attempts.id;
CREATE TABLE vedette.action_items (
    id bigint NOT NULL,
    revision integer,
    evaluation_id bigint NOT NULL,
    destination text NOT NULL,
    action_id bigint NOT NULL,
    briefing text NOT NULL
);
CREATE SEQUENCE vedette.action_items_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.action_items_id_seq OWNED BY vedette.action_items.id;
CREATE TABLE vedette.actions (
    id bigint NOT NULL,
    revision integer,
    dedupe_key text NOT NULL,
    destination text NOT NULL,
    kind text NOT NULL,
    edition_id bigint,
    payload bytea NOT NULL,
    erased text,
    state text NOT NULL,
    progress json,
    receipt text,
    created_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    watch text DEFAULT ''::text NOT NULL,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.actions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.actions_id_seq OWNED BY vedette.actions.id;
CREATE TABLE vedette.activity (
    id bigint NOT NULL,
    stage text NOT NULL,
    name text NOT NULL,
    counts json NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    in_dagster boolean NOT NULL,
    in_marts boolean NOT NULL
);
CREATE SEQUENCE vedette.activity_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.activity_id_seq OWNED BY vedette.activity.id;
CREATE TABLE vedette.agent_messages (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    step text NOT NULL,
    number integer NOT NULL,
    hash text NOT NULL
);
CREATE SEQUENCE vedette.agent_messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.agent_messages_id_seq OWNED BY vedette.agent_messages.id;
CREATE TABLE vedette.agent_notes (
    id bigint NOT NULL,
    watch text NOT NULL,
    workflow text NOT NULL,
    name text NOT NULL,
    text text NOT NULL,
    run text NOT NULL,
    written_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE vedette.agent_notes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.agent_notes_id_seq OWNED BY vedette.agent_notes.id;
CREATE TABLE vedette.alarms (
    id bigint NOT NULL,
    revision integer,
    poll_id bigint NOT NULL,
    message text NOT NULL,
    raised_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone
);
CREATE SEQUENCE vedette.alarms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.alarms_id_seq OWNED BY vedette.alarms.id;
CREATE TABLE vedette.alert_reads (
    evaluation_id bigint NOT NULL,
    reader text NOT NULL
);
CREATE TABLE vedette.approvals (
    id bigint NOT NULL,
    revision integer,
    key text NOT NULL,
    run_id bigint NOT NULL,
    step text NOT NULL,
    request json NOT NULL,
    on_timeout text NOT NULL,
    requested_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    decision text,
    decided_by text,
    decided_at timestamp with time zone,
    comment text,
    edited_value json
);
CREATE SEQUENCE vedette.approvals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.approvals_id_seq OWNED BY vedette.approvals.id;
CREATE TABLE vedette.backfills (
    id bigint NOT NULL,
    revision integer,
    watch text NOT NULL,
    request_digest text NOT NULL,
    first_day text,
    last_day text,
    latest bigint,
    baseline_id bigint,
    proposal_id bigint,
    rule text,
    brief json,
    condition_version text NOT NULL,
    model text,
    is_batch boolean NOT NULL,
    batch_size integer,
    created_at timestamp with time zone NOT NULL,
    confirmed_at timestamp with time zone,
    queued_at timestamp with time zone,
    cancelled_at timestamp with time zone
);
CREATE SEQUENCE vedette.backfills_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.backfills_id_seq OWNED BY vedette.backfills.id;
CREATE TABLE vedette.blocks (
    id bigint NOT NULL,
    base_id bigint,
    packed bytea NOT NULL
);
CREATE SEQUENCE vedette.blocks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.blocks_id_seq OWNED BY vedette.blocks.id;
CREATE TABLE vedette.board_claims (
    id bigint NOT NULL,
    board text NOT NULL,
    data_source text NOT NULL,
    page_id text NOT NULL,
    label text NOT NULL,
    state text NOT NULL,
    look_at timestamp with time zone NOT NULL,
    listed_hash text,
    content_hash text,
    result_hash text,
    run_key text,
    run_id bigint,
    failures integer NOT NULL,
    claimed_by text,
    claimed_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    outcome text,
    reason text,
    retry_at timestamp with time zone,
    ended_at timestamp with time zone,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.board_claims_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.board_claims_id_seq OWNED BY vedette.board_claims.id;
CREATE TABLE vedette.boards (
    id bigint NOT NULL,
    board text NOT NULL,
    look_at timestamp with time zone NOT NULL,
    listed_at timestamp with time zone,
    has_more boolean NOT NULL,
    layout json,
    layout_read_at timestamp with time zone,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.boards_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.boards_id_seq OWNED BY vedette.boards.id;
CREATE TABLE vedette.checkpoints (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    step text,
    reason text NOT NULL,
    state json,
    size integer NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE vedette.checkpoints_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.checkpoints_id_seq OWNED BY vedette.checkpoints.id;
CREATE TABLE vedette.clock_readings (
    id bigint NOT NULL,
    latest timestamp with time zone NOT NULL
);
CREATE SEQUENCE vedette.clock_readings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.clock_readings_id_seq OWNED BY vedette.clock_readings.id;
CREATE TABLE vedette.conditions (
    id bigint NOT NULL,
    condition_version text NOT NULL,
    rule text,
    condition text
);
CREATE SEQUENCE vedette.conditions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.conditions_id_seq OWNED BY vedette.conditions.id;
CREATE TABLE vedette.counters (
    name text NOT NULL,
    labels text NOT NULL,
    slot integer NOT NULL,
    value double precision NOT NULL
);
CREATE TABLE vedette.edition_items (
    id bigint NOT NULL,
    briefing text NOT NULL,
    evaluation_id bigint NOT NULL,
    edition_id bigint NOT NULL,
    story integer,
    statement text
);
CREATE SEQUENCE vedette.edition_items_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.edition_items_id_seq OWNED BY vedette.edition_items.id;
CREATE TABLE vedette.editions (
    id bigint NOT NULL,
    briefing text NOT NULL,
    slot_at timestamp with time zone,
    schedule text,
    watches json,
    waits_until timestamp with time zone,
    closed_at timestamp with time zone,
    written_at timestamp with time zone,
    call_ids json,
    health json,
    model_error text,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.editions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.editions_id_seq OWNED BY vedette.editions.id;
CREATE TABLE vedette.evaluations (
    id bigint NOT NULL,
    revision integer,
    watch text NOT NULL,
    object_id bigint NOT NULL,
    version integer NOT NULL,
    backfill_id bigint NOT NULL,
    change text NOT NULL,
    status text NOT NULL,
    stage text NOT NULL,
    condition_version text,
    should_notify boolean,
    urgency text,
    reason text,
    confidence double precision,
    evidence text,
    extracted json,
    call_ids json,
    unread_parts integer,
    gate_score double precision,
    gate_chance double precision,
    outages integer NOT NULL,
    provider_job_id bigint,
    created_at timestamp with time zone NOT NULL,
    decided_at timestamp with time zone,
    held_until timestamp with time zone,
    hold_id bigint,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.evaluations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.evaluations_id_seq OWNED BY vedette.evaluations.id;
CREATE TABLE vedette.events (
    id bigint NOT NULL,
    poll_id bigint NOT NULL,
    event_id text NOT NULL,
    payload json,
    received_at timestamp with time zone NOT NULL,
    handled_at timestamp with time zone,
    error text
);
CREATE SEQUENCE vedette.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.events_id_seq OWNED BY vedette.events.id;
CREATE TABLE vedette.feedback (
    id bigint NOT NULL,
    revision integer,
    watch text NOT NULL,
    object_id bigint NOT NULL,
    version integer NOT NULL,
    mark text NOT NULL,
    should_notify boolean NOT NULL,
    excerpt text NOT NULL,
    example text,
    note text,
    marked_by text NOT NULL,
    marked_at timestamp with time zone NOT NULL,
    undone_by text,
    undone_at timestamp with time zone
);
CREATE SEQUENCE vedette.feedback_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.feedback_id_seq OWNED BY vedette.feedback.id;
CREATE TABLE vedette.field_names (
    id bigint NOT NULL,
    poll_id bigint NOT NULL,
    settings text,
    names text NOT NULL
);
CREATE SEQUENCE vedette.field_names_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.field_names_id_seq OWNED BY vedette.field_names.id;
CREATE TABLE vedette.gate_examples (
    id bigint NOT NULL,
    watch text NOT NULL,
    object_id bigint NOT NULL,
    era integer NOT NULL,
    is_match boolean NOT NULL,
    chance double precision NOT NULL,
    features bytea NOT NULL
);
CREATE SEQUENCE vedette.gate_examples_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.gate_examples_id_seq OWNED BY vedette.gate_examples.id;
CREATE TABLE vedette.gates (
    id bigint NOT NULL,
    watch text NOT NULL,
    subject text NOT NULL,
    setting text NOT NULL,
    recall double precision NOT NULL,
    opened_by text NOT NULL,
    progress json NOT NULL,
    skips integer NOT NULL,
    threshold json,
    fit_id text,
    classifier bytea,
    embedder_error text
);
CREATE SEQUENCE vedette.gates_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.gates_id_seq OWNED BY vedette.gates.id;
CREATE TABLE vedette.holds (
    id bigint NOT NULL,
    key text NOT NULL,
    poll_id bigint NOT NULL,
    known integer NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    held_at timestamp with time zone,
    decision text,
    decided_at timestamp with time zone
);
CREATE SEQUENCE vedette.holds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.holds_id_seq OWNED BY vedette.holds.id;
CREATE TABLE vedette.incidents (
    id bigint NOT NULL,
    destination text,
    subject text NOT NULL,
    label text NOT NULL,
    message text NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone
);
CREATE SEQUENCE vedette.incidents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.incidents_id_seq OWNED BY vedette.incidents.id;
CREATE TABLE vedette.installation (
    id bigint NOT NULL,
    database_id text NOT NULL,
    config_digest text,
    config_applied_at timestamp with time zone
);
CREATE SEQUENCE vedette.installation_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.installation_id_seq OWNED BY vedette.installation.id;
CREATE TABLE vedette.interventions (
    id bigint NOT NULL,
    made_by text NOT NULL,
    summary text NOT NULL,
    made_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE vedette.interventions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.interventions_id_seq OWNED BY vedette.interventions.id;
CREATE TABLE vedette.llm_calls (
    id bigint NOT NULL,
    revision integer,
    question_hash text NOT NULL,
    watch text,
    briefing text,
    evaluation_id bigint,
    lease_token text,
    provider_job_id bigint,
    run_id bigint,
    step text,
    background_id text,
    model text NOT NULL,
    prompt_version text NOT NULL,
    messages bytea NOT NULL,
    erased text,
    status text NOT NULL,
    output text,
    verdict json,
    error text,
    input_tokens integer,
    output_tokens integer,
    cost_usd double precision,
    reserved_day text,
    reserved_usd double precision,
    reserved_default_usd double precision,
    latency_ms integer,
    started_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE vedette.llm_calls_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.llm_calls_id_seq OWNED BY vedette.llm_calls.id;
CREATE TABLE vedette.object_versions (
    id bigint NOT NULL,
    revision integer,
    object_id bigint NOT NULL,
    version integer NOT NULL,
    change text NOT NULL,
    silent text,
    absorbed json,
    block_id bigint,
    line integer,
    has_raw boolean NOT NULL,
    external_updated_at timestamp with time zone,
    seen_at bigint NOT NULL,
    poll_run_id bigint NOT NULL,
    erased text
);
CREATE SEQUENCE vedette.object_versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.object_versions_id_seq OWNED BY vedette.object_versions.id;
CREATE TABLE vedette.objects (
    id bigint NOT NULL,
    revision integer,
    source text NOT NULL,
    scope text NOT NULL,
    external_id text NOT NULL,
    title text NOT NULL,
    url text NOT NULL,
    unhashed json,
    content_hash bytea NOT NULL,
    recipe bytea NOT NULL,
    fingerprint text,
    written_hash bigint,
    external_updated_at timestamp with time zone,
    version integer NOT NULL,
    missing_fields json,
    missing_since timestamp with time zone,
    deleted_at timestamp with time zone,
    forgotten_at timestamp with time zone
);
CREATE SEQUENCE vedette.objects_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.objects_id_seq OWNED BY vedette.objects.id;
CREATE TABLE vedette.poll_days (
    id bigint NOT NULL,
    revision integer,
    poll_id bigint NOT NULL,
    day date NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    polls integer NOT NULL,
    failed integer NOT NULL,
    checked bigint NOT NULL,
    finished integer NOT NULL,
    seconds double precision NOT NULL
);
CREATE SEQUENCE vedette.poll_days_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.poll_days_id_seq OWNED BY vedette.poll_days.id;
CREATE TABLE vedette.poll_runs (
    id bigint NOT NULL,
    revision integer,
    poll_id bigint NOT NULL,
    reason text NOT NULL,
    status text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    checked integer NOT NULL,
    changed integer NOT NULL,
    summary json,
    cursor_before json,
    cursor_after json,
    error text,
    dagster_run_id text
);
CREATE SEQUENCE vedette.poll_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.poll_runs_id_seq OWNED BY vedette.poll_runs.id;
CREATE TABLE vedette.polls (
    id bigint NOT NULL,
    revision integer,
    source text NOT NULL,
    scope text NOT NULL,
    host text,
    status text NOT NULL,
    settings_digest text NOT NULL,
    due_reason text NOT NULL,
    cursor json,
    origin text,
    recipe text,
    listed_completely boolean NOT NULL,
    listed_at timestamp with time zone,
    scheduled_at timestamp with time zone,
    missed_events integer NOT NULL,
    last_change_at timestamp with time zone,
    alarm text,
    last_run_at timestamp with time zone,
    last_success_at timestamp with time zone,
    warnings json,
    interval_seconds double precision,
    history json,
    gap_seconds double precision,
    state_rule integer,
    denials integer NOT NULL,
    empty_since timestamp with time zone,
    unfinished_form json,
    found text,
    lastmod text,
    noise json,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.polls_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.polls_id_seq OWNED BY vedette.polls.id;
CREATE TABLE vedette.provider_jobs (
    id bigint NOT NULL,
    kind text NOT NULL,
    backfill_id bigint,
    key text NOT NULL,
    server_digest text NOT NULL,
    judge_digest text NOT NULL,
    state text NOT NULL,
    requests integer NOT NULL,
    bytes integer NOT NULL,
    input_file_id text,
    remote_id text,
    remote_status text,
    finished_requests integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    submitted_at timestamp with time zone,
    ended_at timestamp with time zone,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.provider_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.provider_jobs_id_seq OWNED BY vedette.provider_jobs.id;
CREATE TABLE vedette.rests (
    key text NOT NULL,
    until timestamp with time zone NOT NULL,
    demanded boolean NOT NULL
);
CREATE TABLE vedette.rhythms (
    source text NOT NULL,
    rhythm json,
    scale double precision,
    fitted_at timestamp with time zone
);
CREATE TABLE vedette.sessions (
    digest text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE vedette.spending (
    id bigint NOT NULL,
    day text NOT NULL,
    watch text NOT NULL,
    calls integer NOT NULL,
    usd double precision NOT NULL,
    default_usd double precision NOT NULL,
    dearest_usd double precision NOT NULL
);
CREATE SEQUENCE vedette.spending_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.spending_id_seq OWNED BY vedette.spending.id;
CREATE TABLE vedette.stops (
    id bigint NOT NULL,
    watch text,
    source text,
    scope text,
    cause text NOT NULL,
    reason text NOT NULL,
    setting text,
    last_evaluation_id bigint NOT NULL,
    stopped_at timestamp with time zone NOT NULL,
    told_at timestamp with time zone,
    ended_at timestamp with time zone,
    is_resumed boolean NOT NULL
);
CREATE SEQUENCE vedette.stops_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.stops_id_seq OWNED BY vedette.stops.id;
CREATE TABLE vedette.sweeps (
    name text NOT NULL,
    after_id bigint NOT NULL,
    due_at timestamp with time zone NOT NULL
);
CREATE TABLE vedette.tallies (
    id bigint NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    part text NOT NULL,
    total bigint NOT NULL,
    amount double precision NOT NULL
);
CREATE SEQUENCE vedette.tallies_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.tallies_id_seq OWNED BY vedette.tallies.id;
CREATE TABLE vedette.vedette_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE vedette.workflow_effects (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    step text NOT NULL,
    restarts integer NOT NULL,
    input_hash text NOT NULL,
    action_id bigint NOT NULL,
    result_hash text,
    was_verified boolean NOT NULL
);
CREATE SEQUENCE vedette.workflow_effects_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.workflow_effects_id_seq OWNED BY vedette.workflow_effects.id;
CREATE TABLE vedette.workflow_runs (
    id bigint NOT NULL,
    revision integer,
    key text NOT NULL,
    workflow text NOT NULL,
    watch text,
    evaluation_id bigint,
    object_id bigint,
    label text NOT NULL,
    input_hash text NOT NULL,
    status text NOT NULL,
    step text,
    reason text,
    waits_for bigint,
    job_call_id bigint,
    meaning json,
    restarts integer NOT NULL,
    result_hash text,
    erased text,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    due_at timestamp with time zone,
    rank integer NOT NULL,
    lease_token text,
    lease_expires_at timestamp with time zone,
    attempts integer NOT NULL,
    last_error text
);
CREATE SEQUENCE vedette.workflow_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.workflow_runs_id_seq OWNED BY vedette.workflow_runs.id;
CREATE TABLE vedette.workflow_values (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    hash text NOT NULL,
    content text NOT NULL
);
CREATE SEQUENCE vedette.workflow_values_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE vedette.workflow_values_id_seq OWNED BY vedette.workflow_values.id;
ALTER TABLE ONLY vedette.action_attempts ALTER COLUMN id SET DEFAULT nextval('vedette.action_attempts_id_seq'::regclass);
ALTER TABLE ONLY vedette.action_items ALTER COLUMN id SET DEFAULT nextval('vedette.action_items_id_seq'::regclass);
ALTER TABLE ONLY vedette.actions ALTER COLUMN id SET DEFAULT nextval('vedette.actions_id_seq'::regclass);
ALTER TABLE ONLY vedette.activity ALTER COLUMN id SET DEFAULT nextval('vedette.activity_id_seq'::regclass);
ALTER TABLE ONLY vedette.agent_messages ALTER COLUMN id SET DEFAULT nextval('vedette.agent_messages_id_seq'::regclass);
ALTER TABLE ONLY vedette.agent_notes ALTER COLUMN id SET DEFAULT nextval('vedette.agent_notes_id_seq'::regclass);
ALTER TABLE ONLY vedette.alarms ALTER COLUMN id SET DEFAULT nextval('vedette.alarms_id_seq'::regclass);
ALTER TABLE ONLY vedette.approvals ALTER COLUMN id SET DEFAULT nextval('vedette.approvals_id_seq'::regclass);
ALTER TABLE ONLY vedette.backfills ALTER COLUMN id SET DEFAULT nextval('vedette.backfills_id_seq'::regclass);
ALTER TABLE ONLY vedette.blocks ALTER COLUMN id SET DEFAULT nextval('vedette.blocks_id_seq'::regclass);
ALTER TABLE ONLY vedette.board_claims ALTER COLUMN id SET DEFAULT nextval('vedette.board_claims_id_seq'::regclass);
ALTER TABLE ONLY vedette.boards ALTER COLUMN id SET DEFAULT nextval('vedette.boards_id_seq'::regclass);
ALTER TABLE ONLY vedette.checkpoints ALTER COLUMN id SET DEFAULT nextval('vedette.checkpoints_id_seq'::regclass);
ALTER TABLE ONLY vedette.clock_readings ALTER COLUMN id SET DEFAULT nextval('vedette.clock_readings_id_seq'::regclass);
ALTER TABLE ONLY vedette.conditions ALTER COLUMN id SET DEFAULT nextval('vedette.conditions_id_seq'::regclass);
ALTER TABLE ONLY vedette.edition_items ALTER COLUMN id SET DEFAULT nextval('vedette.edition_items_id_seq'::regclass);
ALTER TABLE ONLY vedette.editions ALTER COLUMN id SET DEFAULT nextval('vedette.editions_id_seq'::regclass);
ALTER TABLE ONLY vedette.evaluations ALTER COLUMN id SET DEFAULT nextval('vedette.evaluations_id_seq'::regclass);
ALTER TABLE ONLY vedette.events ALTER COLUMN id SET DEFAULT nextval('vedette.events_id_seq'::regclass);
ALTER TABLE ONLY vedette.feedback ALTER COLUMN id SET DEFAULT nextval('vedette.feedback_id_seq'::regclass);
ALTER TABLE ONLY vedette.field_names ALTER COLUMN id SET DEFAULT nextval('vedette.field_names_id_seq'::regclass);
ALTER TABLE ONLY vedette.gate_examples ALTER COLUMN id SET DEFAULT nextval('vedette.gate_examples_id_seq'::regclass);
ALTER TABLE ONLY vedette.gates ALTER COLUMN id SET DEFAULT nextval('vedette.gates_id_seq'::regclass);
ALTER TABLE ONLY vedette.holds ALTER COLUMN id SET DEFAULT nextval('vedette.holds_id_seq'::regclass);
ALTER TABLE ONLY vedette.incidents ALTER COLUMN id SET DEFAULT nextval('vedette.incidents_id_seq'::regclass);
ALTER TABLE ONLY vedette.installation ALTER COLUMN id SET DEFAULT nextval('vedette.installation_id_seq'::regclass);
ALTER TABLE ONLY vedette.interventions ALTER COLUMN id SET DEFAULT nextval('vedette.interventions_id_seq'::regclass);
ALTER TABLE ONLY vedette.llm_calls ALTER COLUMN id SET DEFAULT nextval('vedette.llm_calls_id_seq'::regclass);
ALTER TABLE ONLY vedette.object_versions ALTER COLUMN id SET DEFAULT nextval('vedette.object_versions_id_seq'::regclass);
ALTER TABLE ONLY vedette.objects ALTER COLUMN id SET DEFAULT nextval('vedette.objects_id_seq'::regclass);
ALTER TABLE ONLY vedette.poll_days ALTER COLUMN id SET DEFAULT nextval('vedette.poll_days_id_seq'::regclass);
ALTER TABLE ONLY vedette.poll_runs ALTER COLUMN id SET DEFAULT nextval('vedette.poll_runs_id_seq'::regclass);
ALTER TABLE ONLY vedette.polls ALTER COLUMN id SET DEFAULT nextval('vedette.polls_id_seq'::regclass);
ALTER TABLE ONLY vedette.provider_jobs ALTER COLUMN id SET DEFAULT nextval('vedette.provider_jobs_id_seq'::regclass);
ALTER TABLE ONLY vedette.spending ALTER COLUMN id SET DEFAULT nextval('vedette.spending_id_seq'::regclass);
ALTER TABLE ONLY vedette.stops ALTER COLUMN id SET DEFAULT nextval('vedette.stops_id_seq'::regclass);
ALTER TABLE ONLY vedette.tallies ALTER COLUMN id SET DEFAULT nextval('vedette.tallies_id_seq'::regclass);
ALTER TABLE ONLY vedette.workflow_effects ALTER COLUMN id SET DEFAULT nextval('vedette.workflow_effects_id_seq'::regclass);
ALTER TABLE ONLY vedette.workflow_runs ALTER COLUMN id SET DEFAULT nextval('vedette.workflow_runs_id_seq'::regclass);
ALTER TABLE ONLY vedette.workflow_values ALTER COLUMN id SET DEFAULT nextval('vedette.workflow_values_id_seq'::regclass);
INSERT INTO vedette.action_attempts VALUES
	(1, 1, 4, '2026-12-01 09:02:00.957033+00', '2026-12-01 09:02:00.964957+00', 'sent', 'The receiver answered 200 OK.', NULL),
	(2, 1, 1, '2026-12-01 09:02:00.974702+00', '2026-12-01 09:02:00.980719+00', 'sent', 'The receiver answered 200 OK.', NULL),
	(3, 1, 5, '2026-12-01 09:02:00.988517+00', '2026-12-01 09:02:00.99426+00', 'sent', 'The receiver answered 200 OK.', NULL),
	(4, 1, 3, '2026-12-01 09:02:01.001485+00', '2026-12-01 09:02:01.006756+00', 'sent', 'The receiver answered 200 OK.', NULL),
	(5, 1, 2, '2026-12-01 09:02:01.014009+00', '2026-12-01 09:02:01.019214+00', 'sent', 'The receiver answered 200 OK.', NULL),
	(6, 1, 6, '2026-12-01 09:02:01.02595+00', '2026-12-01 09:02:01.031285+00', 'sent', 'The receiver answered 200 OK.', NULL),
	(7, 1, 7, '2026-12-01 09:02:01.037515+00', '2026-12-01 09:02:01.042787+00', 'sent', 'The receiver answered 200 OK.', NULL),
	(8, 1, 8, '2026-12-01 09:03:01.488631+00', '2026-12-01 09:03:01.494511+00', 'unknown', 'The request went out and no reply came (Server disconnected without sending a response.).', NULL),
	(9, 1, 9, '2026-12-01 09:04:01.834342+00', '2026-12-01 09:04:01.840627+00', 'not sent', 'The receiver answered 429 Too Many Requests.', NULL),
	(10, 1, 9, '2026-12-01 09:05:02.357326+00', '2026-12-01 09:05:02.364211+00', 'not sent', 'The receiver answered 429 Too Many Requests.', NULL);
INSERT INTO vedette.action_items VALUES
	(1, NULL, 4, 'hook', 1, ''),
	(2, NULL, 10, 'hook', 2, ''),
	(3, NULL, 5, 'hook', 3, ''),
	(4, NULL, 6, 'hook', 4, ''),
	(5, NULL, 11, 'hook', 5, ''),
	(6, NULL, 2, 'hook', 6, ''),
	(7, NULL, 1, 'hook', 7, ''),
	(8, NULL, 12, 'hook', 8, ''),
	(9, NULL, 14, 'hook', 9, '');
INSERT INTO vedette.actions VALUES
	(4, 3, '23ebf90dc3afbd900c2f687f5e5c3acd', 'hook', 'alert', NULL, '\x28b52ffd642901050a00f6174624308d9b031340d6c2c090295f432bbb7635dbfb275b94abfc63d5964338a7338c88082e013a003d003b00cce0c0e7177762487dcf90971ef57c64d7d8f78fea1479be2176e9fbf55ac3f34b25463198c11c030db628d566392c316a69c31c6696ef577b44edf95ea21e43a0e8c911d47b096b0ddfc272117c625b10433c27ffde41d1f30100ca72b09598224aa7a795020382470282f208be67d7ad9fefc771df2a0b4d2c8b4463d1e5fb4e0b8f393e9d8bde1ee21781aca00846c74e72cfc90fc1cf46a17b568f57630faae715302a5192a2d207df3f181343cf3f9013e7a2b767acadef250b3a7987eaf7bca07a3216850eecfb45d0213dafbaca6ca30f01bd63916034d158941f3fc047ec1db8dbf30aaabbe836fa080c007b7b98306e9dba89564044ab480d26505c94fe1dc48c8364c8e9e0585478357966380af0055d38', NULL, 'done', NULL, 'The receiver answered 200 OK.', '2026-12-01 09:02:00.899233+00', '2026-12-01 09:02:00.964957+00', 'files', NULL, 3, NULL, NULL, 1, NULL),
	(1, 3, 'c3e96de3d729c3da14775c6e24adf1cb', 'hook', 'alert', NULL, '\x28b52ffd646001bd0a0046594a24308daa0343146c05f0f2eaa08d26e4bac8e7fb4c734011ecaf8acc88d8473a7a505028183f0041003e00d7f763b9efc50e14d88ae3fa9e2b4f3deb7ac6ec7cffac5696eb3bb253dfb3d71eaea72cc6614aa0e1c71a80400418c51c2bd2409883d923c28ef53d6ba708bfacc79538af3c63ef2f4e6bf81a989bf0918d4596b856345a7233a4855fa3b111ddcff72eceeb0318b3038098838da4b2a0564f238202c924e1003dc9f7ecba7513262d1a66f16852f37dab86c72cafcecdb78ffc2c90579c503aa62877adf825f81a61a43dafc7ac390faeeb195022795112b5c1f70f4ac5f1faa7d29e6f15cecdb7779cc67a821b310444f8fec220451916f6b2a23ac2a7a7ba22c957ff3dc729a15b8f53dac44c9263c1307e64739419718a3d0477bb5e21a56dd246520f003ed759635ce7fc44ce6a841cb00219bdd30237762b73468e64f04132e48838f150f04613275bd6ce338b001328', NULL, 'done', NULL, 'The receiver answered 200 OK.', '2026-12-01 09:02:00.831366+00', '2026-12-01 09:02:00.980719+00', 'feed', NULL, 3, NULL, NULL, 1, NULL),
	(5, 3, '8f6a645056cc9de2471aaa4461f1e7cd', 'hook', 'alert', NULL, '\x28b52ffd646f01ed0a0096994b24208d54076310a36abd1474b7bed67c17b4a3212dc0a685f3179dff025ee322108010000d41004200400074df8c2124f2e98d7bf164dff3242ec79e4e274b284cf9deb15e95a7f764b8be6ff1453cbd3102661ec67138d65a0c81a3e1f660cc1950030e67394fc1f7edbd22b7b0c893599fb8cede5b9ed7323e3458a5a3af4d9e78ba349a7233688563a3b112ddee7b38ebd303005083b2115d15d4cb3532388044161250847ccfb05f3fbd23070f1561d4a261164ea39aef7b3d4466fa04618dfbc9b12299cd2a2964c9824f977f829f1e0cb56716b9bd274af67486a4885a16458df07d9474f17cba9b3cf70d17086bdc3fcf6b4dc18d982215beb73429490e0d7b3a593da5ebba9e10849fa77fcfb352095964a556311125b0601a3bfaa0a44abc624fe17e4f67506a1bb5010f0050d759ae5ce7fc44ced270a8c40219bdd30292ec51f0acdcc9e08364c82971e20d5e8c0bb336d30c4701e2e3be30', NULL, 'done', NULL, 'The receiver answered 200 OK.', '2026-12-01 09:02:00.901744+00', '2026-12-01 09:02:00.99426+00', 'members', NULL, 3, NULL, NULL, 1, NULL),
	(3, 3, 'a8acf8a198640d1ed1bb6b4675a01d01', 'hook', 'alert', NULL, '\x28b52ffd6486012d0a0086564424106fab03462036b57c7bb8d187da120a0573448342a49d586e819d8c3bc16c00000000153900370039002cc1c8a737ee6d4ffd3a3b711d7b3a3bfb7cddb15ec9d37b328c6fe2e98a6a8a5a83034701e36018a5b1d25481e30151f6d1b07decd7dbbb45ce735f9fb0c8ceac4f5c67af4f9ad732461aacd2d1d726573c5dc0599ffe48d7f07586fdfae9b4f6366d34e5663cd2d146633ddd6ebd59ebbd91c84c9f20ac717d72944866b34a0a9959f874f104050487078657f01384a1d699456eaf89923d9d2129a293a5a817be1e255d9e4f7701170091c66dd9a181af37cd6b0dca467425a8d7758c1060679f00249d454e94103512a188f0f549930c05f77b3a84526b510ba21c1445b028048e452d0f1100548cd0311440bc545de3c478b7160186727f50c8348621b96223e4db2e42662f24434c878748a9418719dc6e13941ec5b4774b', NULL, 'done', NULL, 'The receiver answered 200 OK.', '2026-12-01 09:02:00.895571+00', '2026-12-01 09:02:01.006756+00', 'page', NULL, 3, NULL, NULL, 1, NULL),
	(2, 3, 'b3e59128faa0d155f44159c2bb431df3', 'hook', 'alert', NULL, '\x28b52ffd643f011d090006d53f24308b5607c3009109224a96dc452f44ed1c24c56f3561d25e3da219110c4db30e0c0c84013500360033004cdbf7fc90ecb5ab7785f1fbd79a49aede9423fbde49b87075c5e314c5c27196d630ca62f1308ce21663cfc0a2340c2b9cef1d7c439348a1ab0774851120b9383b552649cd5e2782024603e12049c6f71c1bf6d55b724d74e54640e6ab89c442badfbe1b2b38f3ea8e9b05aa41ac3d37c90e3e72b6ab23664d356235b5c1f77256c6f4eaef01dff75193fca0d01543b4f7d1037b4a878bd07c153aca91ab931821b97f1ee822371d066e78f584b57659dbac86b20e8b721058d6f27d338764ae573142724f594a26370acd1ad961f16af247f8010a006ddb803723895cd122c8b27099337224830f922167c621120aae18cd0c9f0196f8a9ee', NULL, 'done', NULL, 'The receiver answered 200 OK.', '2026-12-01 09:02:00.873389+00', '2026-12-01 09:02:01.019214+00', 'list', NULL, 3, NULL, NULL, 1, NULL),
	(6, 3, '275e3433ba61b38c833cda1a6cbd6172', 'hook', 'alert', NULL, '\x28b52ffd641601c5090096574523206dac0301110cd2857ae43e822cf5026d185ea56456f9f6d3d044fe715148004880083b003c003900ecc0c4eb1bf762c9be6707ae875ddf93e5f70febd5b8be25bff57d83eee17a8520591ac39695acc6942a60058a4996c52825a0788040f9beb93b021183ec48e8ca90ec7dd4b88eb0a13d283ed335c911d7c7bf7f12ba3ea0274b00a4bdd8c85c0da4d7d3c80182016341018106dff36bd7d737e4b96f168b9294ef7b3540e6797d0f827bc9b011994928cec7cc7ad7c71fc1d78522ed99416eae81915daf881399d19a48277c0fe35c2caf7f1cf77c1f8ff720b86f1ad7be8f5a647440a124fbb73af6f5f1f6a2f3bd64d777ec25471093d42e1243202554ba630fc1edae67486995b48bc44852424912010a006a7b180e6c9d079cb7a3101a2c5c928cdcc3e08364c8f906c71ecd0c47015d9ffc90', NULL, 'done', NULL, 'The receiver answered 200 OK.', '2026-12-01 09:02:00.921375+00', '2026-12-01 09:02:01.031285+00', 'rest', NULL, 3, NULL, NULL, 1, NULL),
	(7, 3, '1189bc6a1674cf5eefac6880ac364c2f', 'hook', 'alert', NULL, '\x28b52ffd64f600550900f6d5412420ab5607378c3621f796a3eff50b517b824d61c48870ebe14bf533833f98890504048e073700380035006fdc8b25fb9e217049ecfa1799df4bacd7e4fa96fcd6f70d3a85eba386299c045b8ac170d88a981711530838cc7218f43018e6fbe6de10bda744ae237cb4374569ba265972adfcfb27a7eb035e64022cedc55ee69a2cbda45e06081a8e03830536bee7d7aeaf6fc873df8c13a0780d702f194e223339c5f9185aef5af9257c7d106acf0c7273118cec7a449ccba4acb974c1f730cec5f27a09e2a4ef290c32444e579e6495f726b88f22d7bea7b408e955621fb528d421a1168866cfcc498637ec17b8ddf5084a6da3f6510e461d1ae6e034aaf9bed70332cfeb7b530a004c7b18125ae7ab7a0160c566600b6864443a0c1648861867706cb1cc70146bbeb103', NULL, 'done', NULL, 'The receiver answered 200 OK.', '2026-12-01 09:02:00.93044+00', '2026-12-01 09:02:01.042787+00', 'sql', NULL, 3, NULL, NULL, 1, NULL),
	(8, 3, 'f7c3bc7b277341528672bdc56a494d53', 'hook', 'alert', NULL, '\x28b52ffd644d015d0a0096d84824308b56071300ece60d4a58438b2f44ad0cca89db99700acb806a9f17d124c857505000063f0040003c00978c171c787d63b938b2eff9d10b62d747fcdcf33dc4e4925c2f23bff57d6bc7703db3688a86623116ac394bc31058168a82699ac56998c3b0e6f9beb93b04cd8f38af3ca3dc4f1e27612bb4372114b91639727df8f72fceeb0300527b50a6667612471694260b92e4826422281870201ca41ef89e9f74f2fa96c066e8b9010a82b1a8e57bb9149a39babe377b1fb92590599c307aecac777df8237c6d24d49e5973734f43767d0246299aac284983ef1b468be3f5d0c341df4f580fefcdde3f8f6bdf4f1a74f48d52df7383ecba58124a602f7b42c8ba5ea955cc369443a1de280846356e6e8077d84358baeb1314b58cda8672280ab1040c00927b9804e2427513ad8071e1a50482ac5178593c8d1907c99073c3b125e2dde499e1289b09e0ad', NULL, 'unknown', NULL, NULL, '2026-12-01 09:03:01.464765+00', NULL, 'files', NULL, 3, NULL, NULL, 1, 'The request went out and no reply came (Server disconnected without sending a response.).'),
	(9, 6, 'd59da675736d67732db88e36acbd7fae', 'hook', 'alert', NULL, '\x28b52ffd643901250a0026184724408b9b031b46d6b2d6134d750d99ec1adebd927535312488edb3352676d1cb63551460023c003d003b006b1720ef79b6ad16aeeb37c20a5acfc775edb91e5aad24cf375ca7ae67dc189e5ff5380cb254c36ca301610be3380d6b1887e1348a3918ec7ad60e119f2cde088c9e1bc1d64f9ed68f15988b1e141b83fbf08cf8f50e46cf070028ccbd56fab11295446905b5425030f040385078e0fa75ddfaf9e68d1ce93bcb22d12c69b9be9502efc6a77311ebe1b2e4ed82d18b6e21ca3d23fe877d3a1449bf8b97b587df7a5ef1a212272a2a6d703dbfa8163e0f451a740d11ce45ac7f9ec6ae9fb007c93b295dbfecad276351a486be397a0deaf9943431ea480f8174679160125b5e8777087dc3767b3e61915420a9233d1629110c00857b98686fc9ba3156c0a3f0520227d62852068f62c64132e4a470ac37bc9a3c331c056292b7c7', NULL, 'pending', NULL, NULL, '2026-12-01 09:04:01.810934+00', NULL, 'files', '2026-12-01 09:05:26.034486+00', 3, NULL, NULL, 2, 'The receiver answered 429 Too Many Requests.');
INSERT INTO vedette.activity VALUES
	(1, 'config', '', '{}', '2026-12-01 09:00:00.164786+00', true, false),
	(2, 'mirror', 'files', '{"checked":2,"baseline":2,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:01:00.378667+00', false, false),
	(3, 'mirror', 'page', '{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:01:00.378667+00', false, false),
	(4, 'mirror', 'sql', '{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:01:00.378667+00', false, false),
	(5, 'mirror', 'feed', '{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:01:00.378667+00', false, false),
	(6, 'mirror', 'rest', '{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:01:00.378667+00', false, false),
	(7, 'mirror', 'list', '{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:01:00.378667+00', false, false),
	(8, 'mirror', 'members', '{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:01:00.378667+00', false, false),
	(9, 'mirror', 'sql', '{"checked":2,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:02:00.649077+00', false, false),
	(10, 'mirror', 'page', '{"checked":1,"updated":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:02:00.649077+00', false, false),
	(11, 'mirror', 'rest', '{"checked":2,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:02:00.649077+00', false, false),
	(12, 'mirror', 'feed', '{"checked":2,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:02:00.649077+00', false, false),
	(13, 'mirror', 'files', '{"checked":4,"created":2,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:02:00.649077+00', false, false),
	(14, 'mirror', 'list', '{"checked":2,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:02:00.649077+00', false, false),
	(15, 'mirror', 'members', '{"checked":2,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:02:00.649077+00', false, false),
	(16, 'rules', 'sql', '{"passed":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(17, 'rules', 'rest', '{"passed":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(18, 'rules', 'paused', '{"passed":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(19, 'rules', 'feed', '{"passed":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(20, 'rules', 'page', '{"passed":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(21, 'rules', 'files', '{"passed":2}', '2026-12-01 09:02:00.679946+00', false, false),
	(22, 'rules', 'reply', '{"passed":1,"filtered":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(23, 'rules', 'list', '{"passed":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(24, 'rules', 'members', '{"passed":1}', '2026-12-01 09:02:00.679946+00', false, false),
	(25, 'judgments', 'feed', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:02:00.938004+00', false, false),
	(26, 'judgments', 'reply', '{"matched":1,"partly_read":0}', '2026-12-01 09:02:00.938004+00', false, false),
	(27, 'judgments', 'list', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:02:00.938004+00', false, false),
	(28, 'judgments', 'page', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:02:00.938004+00', false, false),
	(29, 'judgments', 'members', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:02:00.938004+00', false, false),
	(30, 'judgments', 'files', '{"calls":2,"cost_usd":0.004,"calls_of_unknown_cost":0,"matched":1,"partly_read":0,"unmatched":1}', '2026-12-01 09:02:00.938004+00', false, false),
	(31, 'judgments', 'rest', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:02:00.938004+00', false, false),
	(32, 'judgments', 'sql', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:02:00.938004+00', false, false),
	(33, 'alerts', 'files', '{"delivered":1}', '2026-12-01 09:02:01.049246+00', false, false),
	(34, 'alerts', 'feed', '{"delivered":1}', '2026-12-01 09:02:01.049246+00', false, false),
	(35, 'alerts', 'members', '{"delivered":1}', '2026-12-01 09:02:01.049246+00', false, false),
	(36, 'alerts', 'page', '{"delivered":1}', '2026-12-01 09:02:01.049246+00', false, false),
	(37, 'alerts', 'list', '{"delivered":1}', '2026-12-01 09:02:01.049246+00', false, false),
	(38, 'alerts', 'rest', '{"delivered":1}', '2026-12-01 09:02:01.049246+00', false, false),
	(39, 'alerts', 'sql', '{"delivered":1}', '2026-12-01 09:02:01.049246+00', false, false),
	(40, 'workflows', 'reply', '{"calls":1,"cost_usd":0.002,"waiting":1}', '2026-12-01 09:02:01.162871+00', false, false),
	(41, 'mirror', 'page', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:03:01.347671+00', false, true),
	(42, 'mirror', 'feed', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:03:01.347671+00', false, true),
	(43, 'mirror', 'rest', '{"checked":2,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:03:01.347671+00', false, true),
	(44, 'mirror', 'sql', '{"checked":2,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:03:01.347671+00', false, true),
	(45, 'mirror', 'files', '{"checked":5,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:03:01.347671+00', false, false),
	(46, 'mirror', 'list', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:03:01.347671+00', false, true),
	(47, 'mirror', 'members', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:03:01.347671+00', false, true),
	(48, 'rules', 'files', '{"passed":1}', '2026-12-01 09:03:01.373508+00', false, false),
	(49, 'rules', 'reply', '{"filtered":1}', '2026-12-01 09:03:01.373508+00', false, false),
	(50, 'judgments', 'files', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:03:01.474665+00', false, false),
	(51, 'alerts', 'files', '{"unknown":1}', '2026-12-01 09:03:01.50164+00', false, false),
	(52, 'mirror', 'feed', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:04:01.694954+00', false, true),
	(53, 'mirror', 'page', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:04:01.694954+00', false, true),
	(54, 'mirror', 'sql', '{"checked":2,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:04:01.694954+00', false, true),
	(55, 'mirror', 'rest', '{"checked":2,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:04:01.694954+00', false, true),
	(56, 'mirror', 'files', '{"checked":6,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:04:01.694954+00', false, false),
	(57, 'mirror', 'list', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:04:01.694954+00', false, true),
	(58, 'mirror', 'members', '{"checked":0,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:04:01.694954+00', false, true),
	(59, 'rules', 'files', '{"passed":1}', '2026-12-01 09:04:01.721473+00', false, false),
	(60, 'rules', 'reply', '{"filtered":1}', '2026-12-01 09:04:01.721473+00', false, false),
	(61, 'judgments', 'files', '{"calls":1,"cost_usd":0.002,"calls_of_unknown_cost":0,"matched":1,"partly_read":0}', '2026-12-01 09:04:01.820358+00', false, false),
	(62, 'alerts', 'files', '{"to_retry":1}', '2026-12-01 09:04:01.847924+00', false, false),
	(63, 'mirror', 'page', '{"checked":1,"updated":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:05:02.080512+00', false, false),
	(64, 'mirror', 'feed', '{"checked":3,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:05:02.080512+00', false, false),
	(65, 'mirror', 'sql', '{"checked":3,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:05:02.080512+00', false, false),
	(66, 'mirror', 'rest', '{"checked":3,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:05:02.080512+00', false, false),
	(67, 'mirror', 'files', '{"checked":7,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:05:02.080512+00', false, false),
	(68, 'mirror', 'list', '{"checked":3,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:05:02.080512+00', false, false),
	(69, 'mirror', 'members', '{"checked":3,"created":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}', '2026-12-01 09:05:02.080512+00', false, false),
	(70, 'rules', 'sql', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(71, 'rules', 'rest', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(72, 'rules', 'paused', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(73, 'rules', 'page', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(74, 'rules', 'feed', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(75, 'rules', 'files', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(76, 'rules', 'reply', '{"filtered":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(77, 'rules', 'list', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(78, 'rules', 'members', '{"passed":1}', '2026-12-01 09:05:02.110902+00', false, false),
	(79, 'judgments', 'feed', '{"calls":1,"cost_usd":0,"calls_of_unknown_cost":1,"unjudged":1}', '2026-12-01 09:05:02.339278+00', false, false),
	(80, 'judgments', 'files', '{"calls":1,"cost_usd":0,"calls_of_unknown_cost":1,"unjudged":1}', '2026-12-01 09:05:02.339278+00', false, false),
	(81, 'judgments', 'members', '{"calls":1,"cost_usd":0,"calls_of_unknown_cost":1,"unjudged":1}', '2026-12-01 09:05:02.339278+00', false, false),
	(82, 'judgments', 'page', '{"calls":1,"cost_usd":0,"calls_of_unknown_cost":1,"unjudged":1}', '2026-12-01 09:05:02.339278+00', false, false),
	(83, 'judgments', 'list', '{"calls":1,"cost_usd":0,"calls_of_unknown_cost":1,"unjudged":1}', '2026-12-01 09:05:02.339278+00', false, false),
	(84, 'judgments', 'rest', '{"calls":1,"cost_usd":0,"calls_of_unknown_cost":1,"unjudged":1}', '2026-12-01 09:05:02.339278+00', false, false),
	(85, 'judgments', 'sql', '{"calls":1,"cost_usd":0,"calls_of_unknown_cost":1,"unjudged":1}', '2026-12-01 09:05:02.339278+00', false, false),
	(86, 'alerts', 'files', '{"to_retry":1}', '2026-12-01 09:05:02.372672+00', false, false),
	(87, 'config', '', '{}', '2026-12-01 09:05:02.633671+00', true, false),
	(88, 'config', '', '{}', '2026-12-01 09:05:02.690618+00', true, false),
	(89, 'config', '', '{}', '2026-12-01 09:05:02.791438+00', true, false);
INSERT INTO vedette.approvals VALUES
	(1, NULL, 'e8cbe9eea5db7bd94b7fa17378170536', 1, 'ask', '{"question":"Go on?","value":"A draft","will_do":[{"step":"send","type":"http","input":{"method":"POST","url":"http://desk.test/reply","headers":{},"body":{"text":"A draft"}}}]}', 'reject', '2026-12-01 09:02:01.150097+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO vedette.blocks VALUES
	(2, NULL, '\x28b52ffd24b51d0400e2481d1e6055aa030352dd344e12eb695a55bf4c46c92c64002bc3f8bc82440581af8bc6cbc5546b53ad55cb45956a5f4b96ba3fae9c0cf50cc3c8b9b8245f61006b0d233b80b7bc80dec9baccdd0c20c3787698877ac2be0633d3fecdc80355d80ace53d85196e78ee39d820141240e67418cbcaf255604030007c30cbe0c0c5eee0c0e91cb5f'),
	(3, NULL, '\x28b52ffd24a93503000206161c604ddbc2c0060e922d16272a36fa192a02d8476c0d962aa6475170090dfdb2b39ce317eeeb97f5864fc3e7a9d4903748a4121552a6ebd96e732408927e1f6b12793b3ec0920670cd388e61cd07e93b2014c522714c39230300be78c09ba121bcdc1371c7aecc'),
	(4, NULL, '\x28b52ffd6434001d0600924c2923306b9d03004ddf62a05ce4ea66b9f9118f6c9d12334d8bab6a88e5f2836bc2818141a98eeb0c6321904d4945d3960cb0203591ec4182fd03d54c5315f7ec5aeaef179ee4febd23dd62572efc305545e8141e9f1d4175555715461388a2208aa6ed7b87a328b984ea718b5d8ec63e424d9ffd7b0a465d35b7d81d07938edc01b1815f92eca33b3a7b3b70274f9071760087f94124849a841e74f9c05c0c2ccc8141bee58d0900673644cb38dbb5e34c0de709ab660d72580e436d381160410a76667121'),
	(5, NULL, '\x28b52ffd24e1d50300e2471a1c606d7378bcc054e7d54ef883ef370f8a20d84778ab11f2420a0842e08e987bf6daf5f3ebf1f7cb1d6684190b8234d83fd5dccff8f5b87dff30d787fb874d248fe719aaabcb1eb421a8b2a862489abe6f75f87ca023ec01206e0a35871f823042249866a1400ef346040040d8912362d004069b28383267e7498c'),
	(6, NULL, '\x28b52ffd24b28d030012c7181c806b0e388a32ae9366ae74dbfc8ccc2d880226045c7f1f9b2aa3a3018a089775eaaad44565b5272a036661f0295dd6baddd0752c5fe8b6f3ac88603bcf183d12aef6fcb6bc00726e9908f4cf0903df5803ce1b75cde37d8c1fa1901c10867b124c040300650317741786c01519a8cb8397'),
	(7, NULL, '\x28b52ffd643a003d0600c24c2a24308b3807054dffb2a3bbebd37e55cb1e95e45136aae05a5a30d8af96db3c290d0c0ca8028eea0c6331904c490553960cd0203591ebc182fd83d43837c53db78efafb8517b57fef44a756950b43589a226c0a8fbf9ea0baaaab0aa30984a220144cd9f70e43316a8f29726a558ec63e3e4d7ffd7b09423d35a7d69d06938edc02b1815f926ca41bfa7a3b70273bc8f87a4094f8e1d801247c9a7c1e6c0981b920581884837ccb1b0109006d3604cc380bb6e3b01ac91356cd1ae4b01c86da3023c082146c939d00'),
	(8, NULL, '\x28b52ffd24ae4503003286161c604ddb8ebd2548fdd727226340ba5011c03e86264037021205414e090cfdae567d7cb3e5eb1df5864fc3e7b968214f906849444899ae67bb7c1c04927e1b4a02793b1eb022ac9cb31e7ddc4cae1b479fe1c024148863cc17010300c4780048c33052706434949690'),
	(9, NULL, '\x28b52ffd24e6ed030012081b1d506d75108649e5bf40d5148c2e3a2a246b1905bf49103b0ad19899210c8da97ce6baf5f5fdb078fe6a973aa54e422009f84ef5ebebfc72ef713e64ad2ff9904d228eeb17bbbc0c1bd619ecc2ec52489bce6f75793da023830a5aee358a4a825a411a1d108da348a0a73923040058d8112562d80ac6cdbc1c198e4c4b36'),
	(10, NULL, '\x28b52ffd643b00350600c20c2a24308b380705adbe4541b95ed332554b83f0ceee959fa881199dd8d5d71e71a9232222a0028eea0d6321906c490553960db0203591eb4182fd83d4a2688a7b760df5f70c0f72ffde814ead2a197eb03445e8141e7f1d41755557974613c9b2240aa6ec7b879f08b98409726a558ec63e2eb4fefaf7127c7a6aa7d6fb71543a7207c4083f455948f7f3f576e04e8e20e3eb000ef303918e839db145b2dbd3b918609a03837ccc1b0109006f3644cc382bb6e360cde10b03860d78581a862a3023188214628bda80'),
	(11, NULL, '\x28b52ffd24faed0400b209202050a75407830cc5e6482102cf6aa1f03f54a1b6414fbc5b09eae3471c555503038dc64c67dab4d82ea673a5b5f129cce901beac2cdd198791ea84ca7752a0bd879135e02f9dc0ddca6e99bb294096f3ed325dba17363e9992daff1919a2f147b681f3f60e1904b7b41d9cb8b4b3c0a827128fe1902414880313236f7c8a17010900480560191a1895e7641e24cc36f83250dd7586caff61534ff5d23225'),
	(12, NULL, '\x28b52ffd64fb008d0500a24a232140495507065ddbe44a5fa19abd4030520b9faf0b6cd4c4b259dde149e11880f4ba5374d2149db4146e8ccea302c111463c0a63a3f92e8cd9c12047d2deb1c2faf52a9bbefdc153aba2567586f9edfda6f4a530839bf62a11e6e4becedc3869000c255876d3af33489170b130666f7f2dfb609efafa81768405867d71d6a52e61ab33a8fb0438d080c04ae7510b0051b70910e603c0112860d32a31f28444308c5ec33410500c31dc8c990a8e0cfc3a48f7'),
	(13, NULL, '\x28b52ffd24ba9d03000287181c606dda5330cadca62e982ef6fee1fbc24061ed068441e295ad61e0158a087775eaa6d4450699014335f892ee6add76e8421ab6d06de7aca8603b678c2209fe512ddfd40510e396a9403f2718785b0db8a6d9afa5c73df18f50580e08c33d0b260204007010c357c94b770d11479101eba7c561'),
	(14, NULL, '\x28b52ffd644100450600f28c2a24306d9c03c555d6a20189e0a807f51c8890abebdb4c2c2d2e2a20af6684af890a0a0a56018fe94c8331904bc9c5d2950ed0205591eac1827d04c49c8be29e5b3ffd7dc37bdabf6f9e4b6aca8517188a226c0a8faf9ea0baaaab0aa38a84a224164bd7f70d3bf169902872494d0fc73e32b0befaf710743a6297d4fb714c3a720bc4077e49b2916ee7ea0dc19dec60e3ea011162886307904d839d913d6433a79341b0300807f9963b020900753604cd385bb6e3d8dac317060c1bf0b0340c55e0473004296d26f60e'),
	(15, NULL, '\x28b52ffd642000350500524a232330696c0ee04006908a3ef582851c2c8972719c13d29474070442a38151a9232222a002034f16012d6e0fe7cab875489320ca3b53739a6f6f05d9077dfd3d4ec75a86b5eccdeedf39ca82b7c51debbccfbe6405dfbefb56798a8d12dbccd6db9bc450d660dcbabf476e4690c7de7eb0989a0c0c1a2939b599099413a0a40bb0d209a5a9d0e2890200b49f0b0407001f233b242c635434a6adc29031919bd159c1950188416874'),
	(16, NULL, '\x28b52ffd641300cd0400e249201e50ab73c0027acec87162948c785f263df62ef7adde96cdf35e496666f613892f2b901ab7097475dc3ae55914e69dadaefaed1d79c6ebefb03ad632ac657f76ffce502ade1a972cf4def1920deaedbb6f9947d869b09179befd59106611c7adfb3be4c80e79eced81c956b50028b4646bcba8937a68538c56a9104d0783c6e888070018233b244c625426a62d82c694c8cde8a0e0cae825a009'),
	(17, NULL, '\x28b52ffd24be7d03007286171d506ddb82c3543cc98d0e2abaaff9286f0ced1cb1eb508ec3949999f5048c3d3fcdfaf9067dbfd85f462fa32bb305458126461341a9fabe31bbe720a0f6dc6014c9dff38067e2165cec5810043bd2d039156ce7d16838340905025bf3450400d87880390aa2252084ad2b0362c6892c'),
	(18, NULL, '\x28b52ffd24f625040052081c1d508d731086972576411ade4b0ebba628b12fa3e01221cabb483233b39f8ea8fcf6daf5f5cf743e73871aa1c682400df86f35d4d778f620e7fca8b93ee4476d323dae67ecf22e7cd886b0cab28a41ad3abfd7e1f581965a0448d61c3645b2a127a525c95e904e448269168a7c9837020500a8d8112a62f061059f33a089add303ed02ee56'),
	(19, NULL, '\x28b52ffd644b00550500424a211f604d9a0303c64e1957b4558cb42fe31bcf9f8cb1839a24e81b033079140597090f23d9cc1a842c42b22183561503c17cc3918f19dea1e092d9d6f1914124b5e0e27cb83297c0fb18d7713f268a597b3a3367f88055c58c39fb2b1763d2680e775d8dd41f4b11f7a4be10003049ab384dd2254bf318f4040616050604b7162e5e550c1f040c004e05b89a1990da203534302a4fd33c78996df065a0baeb92228ea1d87fd8d413c35ea65b'),
	(20, NULL, '\x28b52ffd64530065060002cd2a24308b380705ad7e6547775bf21f412f4fdc2366e9dca646c9e8c4aebed4884b1d111101158fea4d8321906cc90553960daf205591cb3d82fdc3d42429c23d470df5f70c0e8afebd039d5a55320ce129c2172938fe3a82eaaaae2e8d2a12cb92583065df3bfc40284a889253ab7a38f630d2faebdf4fefe9d84eadbba834e40e8013768ab292eee7ebedc09d2cbdc6d7011c6608221d8e387121fbb9846d92dd9e4ec600d31c18a463ee080a008b36c4cf384bb7e3545bc927c60c1cf6b0340c55201284711039a82835ecac43'),
	(21, NULL, '\x28b52ffd641900ed0400c289201f30cde6481a316572f6a1ca5ab178d2e7841c8362402034784e272a2828580589332c981cc74a747d1cbb056296e6bdaf69cdef63f677685ddb4ddbed10f3df1b4ac5d7710a47ef3366f2517dcffcb87904a6061cbbb1ef21266938791cbbbfc38e0d91d7be0f607d590b80c266c0cca15346c5aa88ceaa31752a48d4c1a0513a2208001c233b24cc62542ea62d1e83ddec302037cdc9cb9501a6a89b33'),
	(22, NULL, '\x28b52ffd24d4cd03004287191c606d1b53e02a72134d0cf9097fc1f78581c212090842b49b1404411e8a49f2725d46ba9c4d3603867a34a2e5e5cbfe9623a92d96ddf9de5cd29def9c4894644fdfa9173cad9deaf2fcb7928177cb019854233d077e63e810041ff523a1c01c1006644c26020500fd4086b7d2a737b2095840552a3d4ab36945'),
	(23, NULL, '\x28b52ffd645900750600324d2b24308b380705ad7e6547775bf28f5c2d4fd42366e9dca646c9e8c4aebed4884b1d111101158fea4d8321906cc90553960daf205591cb3d82fdc3d42429c23d470df5f70c0e8afebd039d5a5532acc053842f4a70fc7504d5555d5d1a55249625b160cabe77f8815004899253ab7a38f630d2faebdf4fefe9d84eadbba834e40e8013768ab292eee7ebedc09d2cbdc6d701e0c4108925443a1c71e242f67309db24bb3d9d8c01a6393048c7dc110a00913684d0387bb7e3d036934f8c1938ec616918aa402408e32c75505115529ef2'),
	(1, NULL, '\x28b52ffd640500c50400620920215067a603f266d790ad1dfa9213d35163a66555124ac4ef0af4f4dc254715328c098380276a8016a787f3c63875489320ca9ee1555dcf3fd8dfbfea586658666f54bfe7d702cfc51deaecaf58d003d2f3aaabca22343a6864b69e6f1243518371eabe7f1c99a08f3d5fb0185613a13525352a366c533728f1440b458bcf010207000f233b242c615414a6ad206246e4667452704f08112ccb');
INSERT INTO vedette.checkpoints VALUES
	(1, 1, 'draft', 'before a model call', NULL, 51, '2026-12-01 09:02:01.079148+00'),
	(2, 1, 'draft', 'after a model call', NULL, 51, '2026-12-01 09:02:01.145205+00'),
	(3, 1, 'ask', 'between steps', NULL, 140, '2026-12-01 09:02:01.147941+00'),
	(4, 1, 'ask', 'paused', '{"finished":{"draft":{"at":"2026-12-01T09:02:01Z","skipped":false}},"results":{"draft":{"value":{"text":"A draft"}}},"states":{},"tries":{}}', 140, '2026-12-01 09:02:01.15545+00');
INSERT INTO vedette.clock_readings VALUES
	(1, '2026-12-01 09:05:01.945767+00');
INSERT INTO vedette.conditions VALUES
	(1, '09b98727ac45', NULL, 'Something is broken in the rest.'),
	(2, '109412bf24a6', 'item.id == ''sent''', NULL),
	(3, '4f749d2c19d7', NULL, 'Something is broken in the files.'),
	(4, '9dfa50664142', NULL, 'Something is broken in the members.'),
	(5, 'a5a60d296df2', NULL, NULL),
	(6, 'a71b3fc48115', NULL, 'Something is broken in the feed.'),
	(7, 'bb3a29e171a5', NULL, 'Something is broken in the page.'),
	(8, 'c1b977c2ae05', NULL, 'Something is broken in the sql.'),
	(9, 'fccd4d390eb2', NULL, 'Something is broken in the list.');
INSERT INTO vedette.counters VALUES
	('polls_succeeded', '{"source":"page"}', 14, 1),
	('run_seconds', '{"kind":"poll","name":"page"}', 14, 0.062895),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"page"}', 14, 1),
	('polls_succeeded', '{"source":"feed"}', 14, 1),
	('run_seconds', '{"kind":"poll","name":"feed"}', 14, 0.068614),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"feed"}', 14, 1),
	('tasks_completed', '{"kind":"polls"}', 14, 2),
	('polls_succeeded', '{"source":"list"}', 12, 1),
	('run_seconds', '{"kind":"poll","name":"list"}', 12, 0.017542),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"list"}', 12, 1),
	('polls_succeeded', '{"source":"members"}', 12, 1),
	('run_seconds', '{"kind":"poll","name":"members"}', 12, 0.019856),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"members"}', 12, 1),
	('tasks_claimed', '{"kind":"judgments"}', 4, 3),
	('polls_started', '{"source":"feed"}', 0, 1),
	('polls_started', '{"source":"files"}', 0, 1),
	('polls_started', '{"source":"page"}', 0, 1),
	('polls_started', '{"source":"rest"}', 0, 1),
	('polls_started', '{"source":"sql"}', 0, 1),
	('tasks_claimed', '{"kind":"polls"}', 0, 5),
	('polls_succeeded', '{"source":"feed"}', 10, 1),
	('run_seconds', '{"kind":"poll","name":"feed"}', 10, 0.066219),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"feed"}', 10, 1),
	('tasks_completed', '{"kind":"judgments"}', 1, 2),
	('polls_started', '{"source":"list"}', 12, 1),
	('polls_started', '{"source":"members"}', 12, 1),
	('polls_succeeded', '{"source":"files"}', 12, 1),
	('polls_succeeded', '{"source":"rest"}', 12, 1),
	('polls_succeeded', '{"source":"sql"}', 12, 1),
	('run_seconds', '{"kind":"poll","name":"files"}', 12, 0.082558),
	('run_seconds', '{"kind":"poll","name":"rest"}', 12, 0.06204),
	('run_seconds', '{"kind":"poll","name":"sql"}', 12, 0.046505),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"files"}', 12, 1),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"rest"}', 12, 1),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"sql"}', 12, 1),
	('polls_started', '{"source":"list"}', 10, 2),
	('tasks_completed', '{"kind":"polls"}', 12, 5),
	('polls_succeeded', '{"source":"list"}', 5, 1),
	('run_seconds', '{"kind":"poll","name":"list"}', 5, 0.015882),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"list"}', 5, 1),
	('tasks_completed', '{"kind":"judgments"}', 6, 2),
	('polls_succeeded', '{"source":"members"}', 8, 1),
	('run_seconds', '{"kind":"poll","name":"members"}', 8, 0.018978),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"members"}', 8, 1),
	('tasks_completed', '{"kind":"polls"}', 8, 1),
	('tasks_claimed', '{"kind":"rules"}', 15, 11),
	('tasks_completed', '{"kind":"rules"}', 10, 11),
	('model_calls', '{"model":"test-model","watch":"feed"}', 2, 1),
	('model_calls', '{"model":"test-model","watch":"files"}', 2, 1),
	('model_calls', '{"model":"test-model","watch":"members"}', 2, 1),
	('model_calls', '{"model":"test-model","watch":"page"}', 2, 1),
	('tasks_claimed', '{"kind":"judgments"}', 2, 4),
	('tasks_claimed', '{"kind":"judgments"}', 0, 1),
	('tasks_claimed', '{"kind":"judgments"}', 1, 1),
	('model_calls', '{"model":"test-model","watch":"list"}', 4, 1),
	('model_cost_usd', '{"model":"test-model","watch":"feed"}', 4, 0.002),
	('model_calls', '{"model":"test-model","watch":"rest"}', 12, 1),
	('model_cost_usd', '{"model":"test-model","watch":"list"}', 12, 0.002),
	('tasks_claimed', '{"kind":"judgments"}', 12, 1),
	('tasks_completed', '{"kind":"judgments"}', 12, 1),
	('model_calls', '{"model":"test-model","watch":"files"}', 4, 1),
	('model_calls', '{"model":"test-model","watch":"sql"}', 4, 1),
	('model_cost_usd', '{"model":"test-model","watch":"files"}', 4, 0.002),
	('model_cost_usd', '{"model":"test-model","watch":"members"}', 4, 0.002),
	('model_cost_usd', '{"model":"test-model","watch":"page"}', 4, 0.002),
	('tasks_completed', '{"kind":"judgments"}', 4, 4),
	('model_cost_usd', '{"model":"test-model","watch":"rest"}', 10, 0.002),
	('tasks_completed', '{"kind":"judgments"}', 10, 1),
	('model_cost_usd', '{"model":"test-model","watch":"files"}', 3, 0.002),
	('model_cost_usd', '{"model":"test-model","watch":"sql"}', 3, 0.002),
	('tasks_completed', '{"kind":"judgments"}', 3, 2),
	('polls_started', '{"source":"feed"}', 12, 2),
	('polls_started', '{"source":"files"}', 12, 2),
	('polls_succeeded', '{"source":"page"}', 5, 3),
	('run_seconds', '{"kind":"poll","name":"page"}', 5, 0.09453700000000001),
	('polls_started', '{"source":"page"}', 12, 2),
	('polls_started', '{"source":"rest"}', 12, 2),
	('polls_started', '{"source":"sql"}', 12, 2),
	('polls_started', '{"source":"members"}', 10, 2),
	('polls_succeeded', '{"source":"files"}', 10, 2),
	('polls_succeeded', '{"source":"rest"}', 10, 2),
	('polls_succeeded', '{"source":"sql"}', 10, 2),
	('tasks_claimed', '{"kind":"actions"}', 6, 2),
	('sends', '{"destination":"hook","outcome":"sent"}', 10, 1),
	('tasks_completed', '{"kind":"actions"}', 10, 1),
	('tasks_claimed', '{"kind":"actions"}', 0, 1),
	('tasks_completed', '{"kind":"workflow_runs"}', 13, 1),
	('sends', '{"destination":"hook","outcome":"sent"}', 4, 1),
	('tasks_completed', '{"kind":"actions"}', 4, 1),
	('sends', '{"destination":"hook","outcome":"sent"}', 1, 1),
	('tasks_completed', '{"kind":"actions"}', 1, 1),
	('model_calls', '{"model":"test-model","watch":"reply"}', 2, 1),
	('tasks_claimed', '{"kind":"actions"}', 14, 1),
	('sends', '{"destination":"hook","outcome":"sent"}', 0, 1),
	('tasks_completed', '{"kind":"actions"}', 0, 1),
	('tasks_claimed', '{"kind":"actions"}', 12, 2),
	('sends', '{"destination":"hook","outcome":"sent"}', 11, 1),
	('tasks_completed', '{"kind":"actions"}', 11, 1),
	('tasks_claimed', '{"kind":"actions"}', 1, 1),
	('sends', '{"destination":"hook","outcome":"sent"}', 3, 1);
INSERT INTO vedette.counters VALUES
	('tasks_completed', '{"kind":"actions"}', 3, 1),
	('tasks_claimed', '{"kind":"workflow_runs"}', 13, 1),
	('sends', '{"destination":"hook","outcome":"sent"}', 14, 1),
	('tasks_completed', '{"kind":"actions"}', 14, 1),
	('model_cost_usd', '{"model":"test-model","watch":"reply"}', 15, 0.002),
	('polls_started', '{"source":"feed"}', 3, 1),
	('polls_started', '{"source":"files"}', 3, 1),
	('polls_started', '{"source":"page"}', 3, 1),
	('polls_started', '{"source":"rest"}', 3, 1),
	('polls_started', '{"source":"sql"}', 3, 1),
	('tasks_claimed', '{"kind":"polls"}', 3, 5),
	('polls_succeeded', '{"source":"list"}', 13, 1),
	('polls_succeeded', '{"source":"members"}', 13, 1),
	('run_seconds', '{"kind":"poll","name":"list"}', 13, 0.005667),
	('run_seconds', '{"kind":"poll","name":"members"}', 13, 0.006033),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"list"}', 13, 1),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"members"}', 13, 1),
	('tasks_claimed', '{"kind":"rules"}', 8, 2),
	('model_calls', '{"model":"test-model","watch":"files"}', 11, 1),
	('model_cost_usd', '{"model":"test-model","watch":"files"}', 6, 0.002),
	('tasks_claimed', '{"kind":"actions"}', 11, 2),
	('sends', '{"destination":"hook","outcome":"unknown"}', 4, 1),
	('tasks_failed', '{"kind":"actions"}', 4, 1),
	('polls_started', '{"source":"feed"}', 2, 1),
	('polls_started', '{"source":"files"}', 2, 1),
	('polls_started', '{"source":"page"}', 2, 1),
	('polls_started', '{"source":"rest"}', 2, 1),
	('polls_started', '{"source":"sql"}', 2, 1),
	('tasks_claimed', '{"kind":"polls"}', 2, 5),
	('polls_started', '{"source":"list"}', 5, 2),
	('polls_started', '{"source":"members"}', 5, 2),
	('polls_succeeded', '{"source":"feed"}', 5, 2),
	('polls_succeeded', '{"source":"files"}', 5, 2),
	('polls_succeeded', '{"source":"rest"}', 5, 2),
	('polls_succeeded', '{"source":"sql"}', 5, 2),
	('run_seconds', '{"kind":"poll","name":"feed"}', 5, 0.024005),
	('run_seconds', '{"kind":"poll","name":"files"}', 5, 0.09087100000000001),
	('run_seconds', '{"kind":"poll","name":"rest"}', 5, 0.057433),
	('run_seconds', '{"kind":"poll","name":"sql"}', 5, 0.073685),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"feed"}', 5, 2),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"files"}', 5, 2),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"page"}', 5, 3),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"rest"}', 5, 2),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"sql"}', 5, 2),
	('tasks_claimed', '{"kind":"polls"}', 5, 4),
	('tasks_completed', '{"kind":"polls"}', 5, 12),
	('polls_succeeded', '{"source":"list"}', 2, 1),
	('run_seconds', '{"kind":"poll","name":"list"}', 2, 0.004719),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"list"}', 2, 1),
	('tasks_claimed', '{"kind":"rules"}', 3, 2),
	('tasks_completed', '{"kind":"rules"}', 12, 2),
	('model_calls', '{"model":"test-model","watch":"files"}', 6, 1),
	('tasks_claimed', '{"kind":"judgments"}', 6, 1),
	('model_cost_usd', '{"model":"test-model","watch":"files"}', 14, 0.002),
	('tasks_completed', '{"kind":"judgments"}', 14, 1),
	('rate_limits', '{"by":"destination"}', 10, 1),
	('sends', '{"destination":"hook","outcome":"not sent"}', 10, 1),
	('tasks_failed', '{"kind":"actions"}', 10, 1),
	('tasks_claimed', '{"kind":"polls"}', 12, 12),
	('polls_succeeded', '{"source":"feed"}', 3, 1),
	('run_seconds', '{"kind":"poll","name":"feed"}', 3, 0.060927),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"feed"}', 3, 1),
	('tasks_completed', '{"kind":"polls"}', 3, 1),
	('polls_succeeded', '{"source":"page"}', 13, 1),
	('run_seconds', '{"kind":"poll","name":"page"}', 13, 0.058034),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"page"}', 13, 1),
	('tasks_completed', '{"kind":"polls"}', 13, 3),
	('run_seconds', '{"kind":"poll","name":"files"}', 10, 0.130832),
	('run_seconds', '{"kind":"poll","name":"rest"}', 10, 0.13556),
	('run_seconds', '{"kind":"poll","name":"sql"}', 10, 0.145374),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"files"}', 10, 2),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"rest"}', 10, 2),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"sql"}', 10, 2),
	('tasks_claimed', '{"kind":"polls"}', 10, 4),
	('tasks_completed', '{"kind":"polls"}', 10, 7),
	('polls_succeeded', '{"source":"list"}', 4, 1),
	('run_seconds', '{"kind":"poll","name":"list"}', 4, 0.016615),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"list"}', 4, 1),
	('tasks_completed', '{"kind":"polls"}', 4, 1),
	('polls_succeeded', '{"source":"members"}', 2, 2),
	('run_seconds', '{"kind":"poll","name":"members"}', 2, 0.025144),
	('runs_in_bucket', '{"kind":"poll","le":"0.1","name":"members"}', 2, 2),
	('tasks_completed', '{"kind":"polls"}', 2, 3),
	('tasks_claimed', '{"kind":"rules"}', 4, 9),
	('tasks_completed', '{"kind":"rules"}', 4, 11),
	('model_calls', '{"model":"test-model","watch":"feed"}', 5, 1),
	('model_calls', '{"model":"test-model","watch":"files"}', 5, 1),
	('model_calls', '{"model":"test-model","watch":"members"}', 5, 1),
	('model_calls', '{"model":"test-model","watch":"page"}', 5, 1),
	('tasks_claimed', '{"kind":"judgments"}', 11, 2),
	('model_calls', '{"model":"test-model","watch":"list"}', 5, 1),
	('model_calls_failed', '{"model":"test-model","watch":"feed"}', 5, 1),
	('tasks_claimed', '{"kind":"judgments"}', 5, 5),
	('tasks_failed', '{"kind":"judgments"}', 5, 1),
	('model_calls', '{"model":"test-model","watch":"rest"}', 8, 1),
	('model_calls', '{"model":"test-model","watch":"sql"}', 8, 1),
	('model_calls_failed', '{"model":"test-model","watch":"files"}', 8, 1),
	('model_calls_failed', '{"model":"test-model","watch":"members"}', 8, 1),
	('model_calls_failed', '{"model":"test-model","watch":"page"}', 8, 1),
	('tasks_claimed', '{"kind":"judgments"}', 8, 2);
INSERT INTO vedette.counters VALUES
	('tasks_failed', '{"kind":"judgments"}', 8, 3),
	('model_calls_failed', '{"model":"test-model","watch":"list"}', 3, 1),
	('tasks_failed', '{"kind":"judgments"}', 3, 3),
	('tasks_claimed', '{"kind":"actions"}', 10, 1),
	('model_calls_failed', '{"model":"test-model","watch":"rest"}', 3, 1),
	('model_calls_failed', '{"model":"test-model","watch":"sql"}', 3, 1),
	('rate_limits', '{"by":"destination"}', 7, 1),
	('sends', '{"destination":"hook","outcome":"not sent"}', 7, 1),
	('tasks_failed', '{"kind":"actions"}', 7, 1);
INSERT INTO vedette.editions VALUES
	(1, 'weekly', '2026-12-07 08:00:00+00', '0 8 * * 1 UTC', '["files","feed","members","page","list","rest","sql","reply","paused"]', NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-07 08:00:00+00', 1, NULL, NULL, 0, NULL);
INSERT INTO vedette.evaluations VALUES
	(7, 5, 'reply', 12, 1, 0, 'created', 'matched', 'rules', '109412bf24a6', true, 'medium', 'The rule holds: item.id == ''sent''', 1, NULL, NULL, '[]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.600681+00', '2026-12-01 09:02:00.792776+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(3, 5, 'paused', 10, 1, 0, 'created', 'pending', 'judgments', 'a5a60d296df2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.583491+00', NULL, NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(4, 5, 'feed', 11, 1, 0, 'created', 'matched', 'judgments', 'a71b3fc48115', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[1]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.589187+00', '2026-12-01 09:02:00.831366+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(10, 5, 'list', 14, 1, 0, 'created', 'matched', 'judgments', 'fccd4d390eb2', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[5]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.635109+00', '2026-12-01 09:02:00.873389+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(5, 5, 'page', 6, 2, 0, 'updated', 'matched', 'judgments', 'bb3a29e171a5', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[2]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.595623+00', '2026-12-01 09:02:00.895571+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(6, 5, 'files', 12, 1, 0, 'created', 'matched', 'judgments', '4f749d2c19d7', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[3]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.600681+00', '2026-12-01 09:02:00.899233+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(11, 5, 'members', 15, 1, 0, 'created', 'matched', 'judgments', '9dfa50664142', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[4]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.641137+00', '2026-12-01 09:02:00.901744+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(9, 3, 'reply', 13, 1, 0, 'created', 'filtered', 'rules', '109412bf24a6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.600681+00', '2026-12-01 09:02:00.664141+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(2, 5, 'rest', 10, 1, 0, 'created', 'matched', 'judgments', '09b98727ac45', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[6]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.583491+00', '2026-12-01 09:02:00.921375+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(1, 5, 'sql', 9, 1, 0, 'created', 'matched', 'judgments', 'c1b977c2ae05', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[7]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.553324+00', '2026-12-01 09:02:00.93044+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(8, 5, 'files', 13, 1, 0, 'created', 'unmatched', 'judgments', '4f749d2c19d7', false, 'high', 'It says so.', 0.9, NULL, NULL, '[8]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:02:00.600681+00', '2026-12-01 09:02:00.93286+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(13, 3, 'reply', 16, 1, 0, 'created', 'filtered', 'rules', '109412bf24a6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '2026-12-01 09:03:01.304366+00', '2026-12-01 09:03:01.362441+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(12, 5, 'files', 16, 1, 0, 'created', 'matched', 'judgments', '4f749d2c19d7', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[10]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:03:01.304366+00', '2026-12-01 09:03:01.464765+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(15, 3, 'reply', 17, 1, 0, 'created', 'filtered', 'rules', '109412bf24a6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '2026-12-01 09:04:01.658521+00', '2026-12-01 09:04:01.709566+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(14, 5, 'files', 17, 1, 0, 'created', 'matched', 'judgments', '4f749d2c19d7', true, 'high', 'It says so.', 0.9, 'OUTAGE', NULL, '[11]', 0, NULL, NULL, 0, NULL, '2026-12-01 09:04:01.658521+00', '2026-12-01 09:04:01.810934+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(18, 5, 'paused', 19, 1, 0, 'created', 'pending', 'judgments', 'a5a60d296df2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '2026-12-01 09:05:02.006802+00', NULL, NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(20, 5, 'feed', 20, 1, 0, 'created', 'pending', 'judgments', 'a71b3fc48115', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-12-01 09:05:02.018956+00', NULL, NULL, NULL, '2026-12-01 09:05:25.731622+00', 1, NULL, NULL, 0, 'The model''s server answered 503: .'),
	(19, 5, 'page', 6, 3, 0, 'updated', 'pending', 'judgments', 'bb3a29e171a5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-12-01 09:05:02.015536+00', NULL, NULL, NULL, '2026-12-01 09:05:28.828296+00', 1, NULL, NULL, 0, 'The model''s server answered 503: .'),
	(22, 3, 'reply', 21, 1, 0, 'created', 'filtered', 'rules', '109412bf24a6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, '2026-12-01 09:05:02.023781+00', '2026-12-01 09:05:02.096176+00', NULL, NULL, NULL, 1, NULL, NULL, 0, NULL),
	(21, 5, 'files', 21, 1, 0, 'created', 'pending', 'judgments', '4f749d2c19d7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-12-01 09:05:02.023781+00', NULL, NULL, NULL, '2026-12-01 09:05:26.236925+00', 1, NULL, NULL, 0, 'The model''s server answered 503: .'),
	(24, 5, 'members', 23, 1, 0, 'created', 'pending', 'judgments', '9dfa50664142', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-12-01 09:05:02.07078+00', NULL, NULL, NULL, '2026-12-01 09:05:26.625127+00', 1, NULL, NULL, 0, 'The model''s server answered 503: .'),
	(23, 5, 'list', 22, 1, 0, 'created', 'pending', 'judgments', 'fccd4d390eb2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-12-01 09:05:02.0656+00', NULL, NULL, NULL, '2026-12-01 09:05:26.592935+00', 1, NULL, NULL, 0, 'The model''s server answered 503: .'),
	(16, 5, 'sql', 18, 1, 0, 'created', 'pending', 'judgments', 'c1b977c2ae05', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-12-01 09:05:01.997275+00', NULL, NULL, NULL, '2026-12-01 09:05:32.218505+00', 1, NULL, NULL, 0, 'The model''s server answered 503: .'),
	(17, 5, 'rest', 19, 1, 0, 'created', 'pending', 'judgments', '09b98727ac45', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, '2026-12-01 09:05:02.006802+00', NULL, NULL, NULL, '2026-12-01 09:05:31.781034+00', 1, NULL, NULL, 0, 'The model''s server answered 503: .');
INSERT INTO vedette.feedback VALUES
	(1, NULL, 'files', 12, 1, 'wrong', false, 'An OUTAGE that was told (files). seen: 2026-03-04T09:30:00. opened: 2026-03-17. amount: 80.25. code: 007.', NULL, 'A drill', 'local', '2026-12-01 09:05:02.630322+00', NULL, NULL),
	(2, NULL, 'files', 13, 1, 'missed', true, 'All is calm (files). seen: 2026-03-04T09:30:00. opened: 2026-03-17. amount: 80.25. code: 007.', NULL, NULL, 'local', '2026-12-01 09:05:02.68804+00', NULL, NULL);
INSERT INTO vedette.field_names VALUES
	(1, 1, '2c17295b586c0feb', '{"items": {"amount": {}, "body": {}, "code": {}, "id": {}, "opened": {}, "seen": {}, "title": {}, "url": {}}, "records": {}}'),
	(2, 3, '7b62a72b5a453e40', '{"items": {"body": {}, "id": {}, "title": {}, "url": {}}, "records": {}}'),
	(3, 7, '7b59a35dccb80937', '{"items": {"body": {}, "id": {}, "price": {}, "seen": {}, "title": {}, "url": {}}, "records": {}}'),
	(4, 2, '2cb773451d623cd8', '{"items": {"author": {}, "body": {}, "enclosure": {}, "feed": {}, "id": {}, "published": {}, "tags": {}, "title": {}, "url": {}}, "records": {}}'),
	(5, 4, '9dd19d1165ec256e', '{"items": {"at": {}, "body": {}, "buyer": {"tier": {}}, "id": {}, "title": {}, "total": {}, "url": {}}, "records": {}}'),
	(6, 6, 'ab08ab6ee1e68982', '{"items": {"body": {}, "id": {}, "title": {}, "url": {}}, "records": {}}'),
	(7, 5, '3b6be54b756192b3', '{"items": {"author": {}, "body": {}, "enclosure": {}, "feed": {}, "id": {}, "published": {}, "tags": {}, "title": {}, "url": {}}, "records": {}}');
INSERT INTO vedette.installation VALUES
	(1, 'dcbb8f8cd88f47ad9525cfb0c17892c1', '51eb63ae0aba80b53d2e0dff708601d8de741cfe7249d9aace914e3bfe89b3c9', '2026-12-01 09:00:00.164786+00');
INSERT INTO vedette.interventions VALUES
	(1, 'root', 'Paused `paused`.', '2026-12-01 09:00:00.221869+00'),
	(2, 'local', 'Marked wrong: version 1 of item 12 for `files`.', '2026-12-01 09:05:02.635435+00'),
	(3, 'local', 'Marked missed: version 1 of item 13 for `files`.', '2026-12-01 09:05:02.691798+00'),
	(4, 'root', 'Forgot item 2 of `files`.', '2026-12-01 09:05:02.790313+00');
INSERT INTO vedette.llm_calls VALUES
	(1, 1, '5184d8f9ce8372abb09a6d437c512699e0491933b1c5473d8b162a602f03e79b', 'feed', NULL, 4, '3d94af4122e04338b06347a37ca0733a4', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd644302150f002623602410739b0366eed1c4a316d1aab56fb99df35f6cd5eab309acd81b17ef31b6450400001408530051005500da90ad56b4df41673c473e8bd5f982eed9474961460117ae09a65bd7301b3ff767adfb47feb37e7ff6cfe437d77cc1134c7def30f34bc71a7d9df17f8d5aca0bc5a8c52f66a3242afa6a882a461dcaa74430020d7ef1ea7df928a316a6b23fb52c808bd9e61b96748404c5838fe967dde4f749b1b2cee8ac986e1be9ada2f39410948edf3f8e66de3c29d56f4e574a237394cf315bd6acceebe0895ed83aa735fed3dee2ff3881733df06e89243433a3d61b7c730e66a3d673718f5a7e69b522c9b5476a59a2d694905a0dfef2a44db43e9bd729c41ce74b6fcda815e2b84dd46890948f3ae95f98744106499635645e292dccea963d9331fd19232ae18fd43d6b7d2e500e702dc8d78f920217aec52b65f53bd1e948a1301dbb8f1988090b5c01ed7700dca05c2b9b181a2a151612c68a9943eb2a7021fc03cdc0527081e8eb0ede55928c280892d02f2dc174cb36250f6fc3400224201046a8547c9d1480de31143d1c2e8360ca38bc4872c8a494e44100eca8978695e46d3920be86783ad9f942ea99aa2b413f740d7cc46d7040b980c3ebfb08777cdb0f361ec9b2c007006b6d63291bfb8d6a62b2cb20a20dc2cb8e127014b7198822', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004275, 0.004275, 56, '2026-12-01 09:02:00.745851+00'),
	(5, 1, 'da365d39db426b30bd5e99502cfc34e17bdf0c3e97d179c0b6e38021adb59fe1', 'list', NULL, 10, 'e15879b598fa4ea4bb723a5b9447471e10', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd645802f50e0016e25d2410739b0366ee41c4a316d1aaddff699df35f6cd5eab34f2bf29ee23dc6b6880000800201500050005200ab15abedc1663c47ba8ab5f9828deda1a430a3800ad504b36d73301bbb76b6d6fd219fadddd99e45bed39a2f7882a9ee1d5e7669b142df66fc5da37e799198b4f8c56c9224415f0dd1c4a43fe99208465e974c99a43075dd25650154cc36dfa8a42324281e7c4cb36d91dd23c584666c56ccb6cd73abd81ce5f3a4c5ee1f47336fdc4bf59da6fbd2b80ca5b378ed72accdebe0895ed63aa335fed1be62757005af400fbdcc24f506ef340b669314bb3496945d3a29e835e75052962415e5935483bfb8b789d6a7e36dfa2c4bf39f5b33498558da266a38cf4ba696f42feb5d70497639b8bc2f2bcbda76b1c8987e835fbc06192309e187b4b1b53e1728068b57caea77d2914c2914a66397998198b04015b0da1e003b4fae75450c0d09151612c604337fb655a03a58059681f5810b40df66e0ae4f32929ee7a15d5a82d9766d3e0f6fb340fe7102e77ac00526201046ac447cb214d0df313e3d1c3d04038b307f7049590712694f9e9492bc08801df5d2b012de1607c4678827939d2ea49ca9be12e443a7814fb80d0d28167076715fb98eeff0c1c6235916d801c0ad6d2c8ac636a28a98fc32086c83f0b2a38419059d69b089', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004282, 0.004282, 9, '2026-12-01 09:02:00.854175+00'),
	(2, 1, 'fc6e9b8c232a6b740ef968844b4d9d9dd19c44daa21ba292461fb0538827a390', 'page', NULL, 5, '3d94af4122e04338b06347a37ca0733a5', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd641803f5110046686e2410559b03722d6e71b32fa200bbd664dbc7e4621f10e17638c44d8fb792215b440000408160005e00630011671862fd9dfa9a39755ace4d5973252176d177cd8f8596f33ba4cf754a7bf1a641972e46f7f56bbacee14bd7e7ce949eae0fd375bae9d99e930e677419e6e5ec709fb394fdae99d0e1c7d5508d6acdd675d44449d93cc2aa51192d54241b01515cc7cf3e21162165d1a45953f68e6b61e7d7cc4dd77d3a9aadc96fb88e1bb574992554eb03ba9a76d2c3b2a7a8b89078eadef59b0e736265e8777d67ddd74e84cdfa3e6d14ed739821a96fd28171f9d91e77dc2bbbb4f0396bd6ceef1dd3071ab2664e7d13675a366b977866133f5781c97152a2a228eae17ea2fb9af54690b7c34432240bbe7d02981629ead91bb5d2d16cefd175d472d0736a1deed592e26b29a9f5895ad3466a399a108cbd7ace6defc7117bde33c27ea3d6c8f37ab5a3051c256a21535a074ac242ec906ef46739366ba634673397754ca134976ef766c20243d765ddc59b8cfa557435d36a4042ec02f0166d9fd9f400c150c1a8b8325c4057d31252e69c377319ba140cda0143700c0c06a4ec97a08b49a84589332d5b6302d19bb24f5a86ac94f009333220208202a5da037258402fc6404520c1171686e08f8ac0065fc5c39270501bca663bd50a87929d55352e65105b9f253734308f2041438ea44326a9242f02608e7a795829de9603e26b8827939d2ea432537525e8876e035f711b1e502ce0ecfa1ec21d6efbf18d47b62cc001405adb58cac672a38298e432486e83f86547093c0a6507c87e', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004346, 0.004346, 120, '2026-12-01 09:02:00.747407+00'),
	(3, 1, 'ae887ba6243b11dd99f75732c9205e91adf4f8382f2582b4f75cbfaf18a2a7ac', 'files', NULL, 6, '3d94af4122e04338b06347a37ca0733a6', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd646502e50f002664652500759b0376adae7cad221ab1f62dadc750bfc25b0608726101c063f00f0592fbffffffb002570055005900c71842d9165ee02717a573de431fc6d039934eda537a61e72159b24aaa5b07a53e7eeed21aee4ff9d2fa5dda4b950fb9e710aea4c2f70f373f8d0ca9af73feef818e9ab19cb5f94d7dd664515f380297b33ee95b241a0152e554ffc96f1e7a9f4ad0592c15b6bfc54c49e6ecf30e8cbac2e282c24fb5b4aef27b05d3619dd319a6ba7de25b98ce954e93467e0f79daf9f3a2421f7270a33a9b297d91db36c8d079275c8199b6d66a9d7fb501db562388f769220ff98075ddbc63a8986e7616fb93875c94fa2c26659cb4989f7a312a3ae8d4629e2c56e9b4d893cfbcb89a8657c8ebe0d422e7c7b776161b89dc6a724053540946ea675acc649b26dba06cdea89866e8b6051b25ab013a690daf10020bc99ac669081c85e652d0e40f93210c50081aca81a5b1d8819effd064084d63e7903ec90c2c9526c1ce6654aa250b003034e91ab62a42c2e18261e174b0f369dd2519c3c12d5720884ea1be6ee11dc649c99aa6987eea49aa0b26201066282c3ebe14487601a1b7c350a856dd6e26b59eb2c09ea41c4269257912003feac561a5795b0e88af219e4e76be9062a6f24a900fbd06bee33630a058c0d9753e843ddc16e41b936069d00382b4b6a1948dfd8605b1e93d106898f86547092e0a205a9e0e', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004286, 0.004286, 119, '2026-12-01 09:02:00.74749+00'),
	(4, 1, '42c504945488f0fbb50dd64ae03fbfc426bd115569d3be2b4e5452ef3332bff4', 'members', NULL, 11, '3d94af4122e04338b06347a37ca0733a11', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd6449023d0f0016a3602410559b03722d6e7116451460dbb7b49dd965a8fe388849d636ccff2743b68800008003015300520055006cf542dd2dd2256cc67ba4b3589b2fd8a0bd9416661870e1a260b66d0e6663d70ead757fc987d6eed01e9a7ca7356f300553dd3fccecf2b14adf66fc5da37e99a118b5f8c56cd444495f1d51c5a847e91489468b57af4b4819b53095dda965015ccc36efb0a427282c227c4c43db26bb4f8a0bdb8ccd8ad9b6796e159ba78ca27cec1e7234f3c6bd54df69ba2f8dcc52bac76c99636d5e0853f4c2d639adf19ff616ab830104cef580bb457a686646ad3778a73d988d5ad0a5416ad9a5d5925e732ea9e5895a53466a35f88b7b9b687d3adea6117b9affdc9a516be4699bc8e1442f217dd2bfb07741164d9639c8bc2f2dccda96419331fd061f1b254ae197b4416b7d36541070adc8d797d20217aec56b65f54bd1e958a9301fbb9019890a0c5c010076a25c2b9b1c1e162e30288c0b661e6dbbc095505030405060f00301e9db10dcf54d4a54143db44b4f30dbb2cd07e26d98c8431e25201046a4547ba017b08e311a351ca343c549b9a72cc3a3a4432ca9242f02e047bd3cac046f8b03e27b8867931d2fa49ca9ba12f443b7812fb80d0f2815707cdd3f6190b6157163935b22ec80e1ad6d246563bd8149ac761bc4b441f0b2a38410053261488c', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004277, 0.004277, 109, '2026-12-01 09:02:00.747538+00'),
	(6, 1, '2ccfe6164d9bbc38e21582cf405c0bcb3944f6d92090fc4d794bac0dab67c098', 'rest', NULL, 2, 'fc371f633768448486e2272bb0c766c32', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd645d02e50f00b6a46624f074db06e4de7b8d4fe433f723f67f6fb9f65c176fd84e475e30a7de5b636171581c5e08580055005a0038355ece8fb6668c66749a5704597739e7339a50a3b4175f0fca9409e866e7a3ebdc25427d6e44e908f51d428dd0747cd241880be8b2c390b7bbc59c25ecbc223a87ff56432dd58aadeb288a92b0b984d55218ad53261c01ed9cdda0e9ba4747b115f9ed16e2a5982e37748abda26cb5831f977d85c505c551f750e7748713ab435ef3ac9bed3cd7acf969a36831773882fa858e7bcbc727b9df5edba57598b76ecf39df1317e04cebefd4570c777b8a6e76eb7d226fa791e008127cfb8dc38bf4f4ed4b3174149fc4e83a8a41998414bbdb2b26bd7c5052ec14c5a68d14731433eef5ea19f77927470d93c7e7fa4bb1124cf6aac713bd8518b3c74c7b196d11a5dba3edfdf6121d27aa0151e284fa8c0b31b0a0ec40c042f015b5de5676a2d8136d46b1a598c36cc54cbe1c96bc8bb28da6594dc15268300c9a4a415341b03496af6eca029ad101fc89b6cf6d8a9070c0c8b0b83a7c61d489a18c21a1699682c6a25091b073c1213fca898aa2a70124201046a85477b7284040c620d570d63f3229f34022e9e4492ac98b00f8512f0f2bcddb7a407c0ff17cb2c3851433d557827fe837f005b7e1804201a7d7f726dcd1b61fdf7824cb821f00b4b58d45d158465410935f06596d105e769480a384943e67', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004282, 0.004282, 4, '2026-12-01 09:02:00.884755+00'),
	(9, 1, '76fe4d3f71fbcbb998650c80f722b42f8d73e858fe62791df66a8becbe608f99', 'reply', NULL, NULL, '17bbefd525664805ac2ff56ff3de609a1', NULL, 1, 'draft', NULL, 'test-model', 'workflow', '\x28b52ffd640600bd0500924d2820506b9b03430cfa249d2ce2f143ddc2cf0d36ae16f906eeb7eaf7e1b664660643088f93b81f4228018b2a3100464aefbde61fe3161858140605ce6559b80c799cc3c2b6795e4c1d66d467ea55b81b1937360e15f2e44cded4f4055bdf4c6eaa94325ed8c07492ea85a5cd7aab4b0b7f8d37f9043e204a7ba66e74315e6c7481508cf29cb81f529c88ed98e033a0e224e7894f5d1ce434f875ec490e2a5da7e1200600309370b4bd363ba438ab7fbe70cd7d287b8a30fe6f', NULL, 'ok', '{"text":"A draft","tool_calls":[]}', NULL, NULL, 1000, 100, 0.002, NULL, 0.004089, 0.004089, 59, '2026-12-01 09:02:01.077052+00'),
	(7, 1, '318b00bfa9703c9a8546609814b295e2ef624fc1b870e41dde6fc61b70791b5b', 'sql', NULL, 1, '3ce8a13c206640299815965839b224481', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd643c02250f00b6a260240055db0676bf7a0d78e533f7e3cbf718ea57c65000818b77040478d06188a8aaaaaa59015300500053008eb2e68c488435af08b2ae39e72f9a50a3b418672074e912d0cd4e47b7dd25427d6e44e908f51d428dd07474b261c40574d961c8d9dd3e67093baf88aef1df6e2846b562eb364551123697b0621446eb940947adc86fb710336ae93243a7d62bba986ef8d1ec2d2e302a8eba873aa73b9c581f3aaf79d6cd6ecf356b7eda28dae70e4750cf60736ff9e824f7db2bbbb4ee396be69cf34d7101beb0fe4e7d459c1a9b73dbb7386ca4a76767d4c2a6e8e4a3dbd4822e09a975b7574b7ae9a0a4d6296a4d1ba9d5142feef5ea19d7792747ecc9e3737d46ad92277bd5c389de42fcecf1c2de45594469e6287bbf6dd8399b41d3758f4d311d27ca0151e284fa8c1b31c0a0cb62c02c587e60a918582a09059682338ac8ba10040ace604b17a22b201261803bd1f6994d12130f191a17d78733187566e86a780e08149ad6b08a849d0c0ef9514e54143dbddb5374b359ef13793746822348f024201046a8547c971420de31083d1cfb8260ca383c487288a494e44100eca8978695e46d3920be86783ad9f942ea99aa2b413f740d7cc46d7040b980c3ebfa08737c5b0f3616c992c007fc6a6d63291bfb0d6a62b17320a261c2cb8e127014779910d5', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004273, 0.004273, 6, '2026-12-01 09:02:00.90766+00'),
	(8, 1, '4b602446eb3f347eeee18fb71dc0dddda5abc62d123bbf4cef7c9b2d46c9cfe2', 'files', NULL, 8, '3ce8a13c206640299815965839b224488', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd6459028d0f00c663632410739b0366ee41c4a316f1d2b56f62fbb24d603018585859555d35ff8bb12d220000c041550053005700e74659b305e7738eba6b722cb49cdd2fea9e4e682bae1e74e9a2e8ba768d6e3b74f9f4b933a1e7d387f9743ed1b3712d214ed165981d6787eb9ca16c77cd848d1ff722a9d49aaddb922441d91cc249a57c0b930846fb6c9aadc96fb80fabb47499254ceb135daa5b6e58f6131415124fdd3feda2c38c581dda5ddd59d7758bb059dda37d6f9dc3fc48bdca06e3f2b371dc71afecd042e7ac597376ef8853f8c2fa1bf53533eab404efc640f22307be7d06a6058a7a76955636cdc639ba2dade7e29eb40ef76941d13509a575495ad1beb49ae605c65e3de7366fc78f39ee19615fa515e2b85ed5685edc879d7d5e58bc287b92668db2775c0b3bbb664f740d1923a981ddd3e75c0881055d0ca3988a52602c0a18cd645d0803930a3339206008ae9ad4ec585d080c7395cd365d06041426e1aa352ec47405001c7aac9ddddf73b8cad7ce42174325a1523948606c0265bb05981c2523e9bda8877b89ae6bd61b3d0225201066a4547cb2141876019edba113aa55b7bb40d212497b32a594e44100eca8178795e66d3d203e87783ed9e1428a99ea2bc13ff41bf88adbf080520147d7f913f6605b90362691a5010f08deda465236d61b96c466f740a46182971d25842826114e25', NULL, 'ok', '{"should_notify": false, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":false,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004282, 0.004282, 7, '2026-12-01 09:02:00.908059+00'),
	(10, 1, '06de7e025c6f8c75c30a8c2e10964056626c80030549aa8a71a4ed6887a50867', 'files', NULL, 12, '14b2b5fa7c7040928583689550cdce0812', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd646f02151000b6e4662500759b0376adae7cad221ab1f62dadc750bfc25b0608726101c063f00f0592fbffffffb002580056005a00d51e6308655b78819f5c94ce790f7d1843e74c3a694fe9859d8764c92aa96e1d94faf8b94b6bb83fe54beb77692f553ee49e43b8920adf3fdcfc3432a4becef9bf073a6ac672d6e637f55993457de1085ccefaa46f916804d06d932aa7fa4f7ef3d0fb5482ce62a9b0fd2d664a32679f7760d4151617147eaaa57595df2b980eeb9cce30d5ed13dfc274ae749a34f27bc8d3ce9f1715fa90831bd5d94ce98bdcb64186ce3be10accb4b556ebfc03ea49aadbb61a41bc4f1379c807acebe61d43c574b3b3d89f3ce4a2d4673129e3a4c5fcd48b51d141a716f364b14aa7c59e7ce6c5d534bc425e07a716393fbeb5b3d848e45693039aa24a30523fd36226db34d90665f346c534071b25ab013a690daf10020bc99ac669081c85e652d0e40f93210c50081aca81a5b1d8819effd064084d63e7903ec90c2c9526c1ce6654aa250b003034e93a7f8c1fd2248fb40809870b8685d3c1cea77597640c5102c64210294014eaeb16de619c94ac698ae91726201066282c3ec814707681a3b70352a856ddee566a3665e112493999d24af224007ed48bc34af3b61c105f433c9dec7c21c54ce595201f7a0d7cc76d6040b180b3eb7c087bb82dc83726c1d2a00704696d43291bfb0d0b62d37b20d030f1cb8e125c145980a971', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.00429, 0.00429, 31, '2026-12-01 09:03:01.421883+00'),
	(11, 1, '71366fbdc24f8510ce60ec025b84017e732572bac606de025719cbf7035d4af5', 'files', NULL, 14, '03a5ccc1e84c4028b54da60e3b03e6a314', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd646902ed0f001624652500759b0376ad6e7158453462ed9bd8be22f4026f1920c8c545008fc13f1448eeffffffc30a57005400590089393bda9a2f9cd17bf45dd36321e6fc9ed107754a7bf1f5a04c5945f7f57374dde14ba8cf9d293da13e4ca8139a9ece7309f18a2ec3fc783bdce72c65bf6b2674fcb8196aa9d66c5da7264acae611564b65b450916804d074dda7d36c4d7ec3857829a6cb2da162a7285bedb203b3afb0b8a078ea1eea371de6c4ead0effacebaaf5d84cdfa3e6d14ed739821a95fe9605c7e3a8f3beeb55d5af8bc7573ceef3df10a675a7fa7be664e1ddd7a23c8db35910cc9816fbf818991a2be7d29964ed3798fae530cca3c48b1c3bd62527c4e4a8a7da2d8b491624e330363af9e739df7e3a83def19617f2936f2bc5ee570a2b8103ffbccb498d1164dba39dade7131edfcba051b25aa811fd4e75c088105654db31a82a5d05c0a1acd646508031482867260692c5f4e6a7eac3284a6f94a679d32034ba549f86a8d2b3565010077a2edb72942c2e182617175f8caa8df451903821b78309682048a94fd1660729c94a8288a7ab89fe8be2720106624647cc214587601a2b74371a856613714b56d5ee094757892f6104a29c99b00b8512f0c2bc9db72407c0df17cb2c385543315af04fdd06de00bb7c10185051caff323ecf16d41d898244b031f10bcb58da46cec372c88cdef8150c3c42f3b4a98515db72f9d', NULL, 'ok', '{"should_notify": true, "reason": "It says so.", "urgency": "high", "confidence": 0.9, "evidence": "OUTAGE"}', '{"should_notify":true,"urgency":"high","reason":"It says so.","confidence":0.9,"evidence":"OUTAGE"}', NULL, 1000, 100, 0.002, NULL, 0.004288, 0.004288, 30, '2026-12-01 09:04:01.770038+00'),
	(12, 1, 'f8ba130b0552976d135d97db9b1a4b26ed30f75943ba65ae6965399c387d0a01', 'page', NULL, 19, 'e3da68a1b20d4644a99ba7620255b09e19', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd6444035d120086686f2300579b03ce8cadbce1175166ead6a949002fe2d1000f444d14ec6f68bcefffffffd70a6000600063003b610b7cd85aa775fed33ec4b0255ba8f1875dd2393fa22fc4d0f94907ed25cd30f3902b9725d5ad6ba98d9f3bb486fb4b3eb47e87f6d0e437d71cc29654f87e31f353c750fa3ae7ff1ae8a81d8a519bdfd4465594f485275031ea913e85e211202d8a0a4147fd87c527595459d69279a3863043b70c9a9cea37f9cd43ef5308326aa542f6a796077231db5c24446d719141e1a71a5a37f97d82e9b0cee90c53dd36f12d4ce749a3481dbf973ccdbc7951a1df1cdca84e66499f63b6ac193a077f9f3cb08f2d844f57614bfbb27689866c820ed27887b192a2a228a69fba92ea96ad46126fc34c5e7203ebbae03d448a696646ad37f9e69cd4462de871905a7e6ab5a4e8da25b55c516bd248ad26ffbcb89a86d7e67530628ef3e35b336a9d386e35031f29aae19714826021d2d587f9498dec288ccb16122cfc5a2e0a410202e6b20b99a9c0d8c8755128c3cca3751ab9984933e00fbb00b8fd6951c46c8a9070d0d8b8703a582017d3fe24831a2f833872312838060908070ec280f4750bb92c7f5aa4b0a5bd352610b92573a5bd44a53f07362020820221db039e58403ac6f045a0c6177613c1d2490c13f8bfa77081e006dfc54f9270531aca699e42d3c556308accd8aa7193e16e7d96dcd0c03c82040d39920e99a4923c08801ff5a261a5785b0d88af219e4f767221e54cd595e01ffa0d7cc36d6040b98093eb7b087768db8f371ec1b2200700696d63291b9b1b95c4649741561bc42f3b4ae05158d9c429', NULL, 'outage', NULL, NULL, 'The model''s server answered 503: .', NULL, NULL, NULL, NULL, 0.004361, 0.004361, 125, '2026-12-01 09:05:02.165867+00'),
	(13, 1, '7123d2989991a6bfe47309b8bac7c5c1bdc8faf3baafbc619de21c47df2a0554', 'feed', NULL, 20, 'e3da68a1b20d4644a99ba7620255b09e20', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd644d023d0f001663602410559b03722d6e7116451460dbb7b49dd965a8fe38884916c8d1ff2743b6880000800301530051005500ea205bbd70fe079bf11ee92cd6e60b36682fa58519065cb828986d9b83d9d8b5436bdd5ff2a1b53bb48726df69cd1b4cc154f70f33bb7cacd2b7197fd7a85f6628462d7e311b3551d257475431ea513a45a2110d7ef1ea750929a316a6b23bb52c808bd9e61d96f4048545848f6968db64f74971619bb15931db36cfad62f39451948fdd438e66deb897ea3b4df7a591594af7982d73accd0b618a5ed83aa735fed3dee20f3981733de06e911e9a9951eb0dde690f66a3167469905a7669b5a4d79c4b6a79a2d694915a0dfee2de265a9f8eb769c49ee63fb766d41a79da267238d14b489ff42fec5d904593650e32ef4b0bb3b665d0644c3f1b254ae197b4416b7d36541070adc8d797d202172e7c95d52f45a763a5c27cec4266242a30700538ff0360e717e775984d0e0f0b171814c605338fb65de04a28f80f0c9a010201e9db10dcf54d4a54143db44b4f30dbb2cd07e26d9848262010462c2c3ea71420df31286d385f68417d8ab9db52f60389949327ad244f02e047bd38ac246fab01f131c4b3c9ce1752cf545d09fea1dfc017dc8603ca059c5edf9b7007db7eb4f18896053f00686b1b4bd9586e5411935f06a16d105e769430a3d9b4e0aa', NULL, 'outage', NULL, NULL, 'The model''s server answered 503: .', NULL, NULL, NULL, NULL, 0.004278, 0.004278, 105, '2026-12-01 09:05:02.166856+00'),
	(14, 1, 'ab2d3a012492c7b8bef38187cace654ce130f70db3d2a81da3e79da1abd8687f', 'files', NULL, 21, 'e3da68a1b20d4644a99ba7620255b09e21', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd646b02fd0f0036a4652500759b0376ad6e7158453462ed9bacbd22f4026f1920c8c545008fc13f1448eeffffffc30a57005400590089393b6dcd17cee83dfaaee9b110737ecfe8833aa5bdf87a50a6aca2fbfa395de7f025d4e7ce949e501f26d4094d4ff79c84784597617ebc1dee7396b2df35133afcb8196aa9d66c5d474d9494cd23ac96ca68a122d108d074dda7a3d99afc860bf1524c975b42c54e51b6dac90eccbec2e282e2a97ba8df749813ab43bfeb3bebbe76226cd6f769a3689fc30c49fd4a07c6e5a77bdc71afedd2c2e7ad9b3bbff7c42b9c69fd9dfa9a3975dd7a23c8db6922199203df7e031323457dfb522c1d4df71e5d473128f320c50ef78a49f1b99414fb44b16923c51ccd0c8cbd7ace75efc7517bde33c2fe526ce479bdcae1a2b8103ffbccb498d1164dba396defb898767edd021b25aa811fd4e75c088105654db31a82a5d05c0a1acd646508031482867260692c5f2e353f561942d37ca55b479981a5d2247cb5c6959ab20080bbccb8d8f1364548385c302cae0e5f19f5bb28632818702caee040812265bf05981c27252a8aa21eee27ba2f2720106624647cc414607681a2b78371a85661b71435695eb494752092f6644a29c99b00b8512f0c2bc9db72407c0df17cb2c385543315af04fdd06de00bb7c10185051caff323ecf16d41d898244b031f10bcb58da46cec372c88cdef8150c3c42f3b4a985180e52fa8', NULL, 'outage', NULL, NULL, 'The model''s server answered 503: .', NULL, NULL, NULL, NULL, 0.004288, 0.004288, 108, '2026-12-01 09:05:02.166902+00'),
	(15, 1, '813dcb75de7a00d75ed539b54e51d3b7d65f88cbdb9bbc1f1f95ed03ff205605', 'members', NULL, 24, 'e3da68a1b20d4644a99ba7620255b09e24', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd645302650f0006e3602410559b03722d6e7116451460dbb7b49dd965a8fe388849169551ff2743b6880000800301530051005400ab17ea6e912e6133de239dc5da7cc106eda5b430c3800b1705b36d73301bbb7668adfb4b3eb47687f6d0e43bad79832998eafe6166978f55fa36e3ef1af5cb0cc5a8c52f66a3264afaea882a463d4aa748340257af4b4819b53095dda965015ccc36efb0a427282c227c4c43db26bb4f8a0bdb8ccd8ad9b6796e159ba78ca27cec1e7234f3c6bd54df69ba2f8dcc52bac76c99636d5e0853f4c2d639adf19ff616ab832ceb01778bf4d0cc8c5a6ff04e7b301bb5a04b83d4b24bab25bde65c52cb13b5a68cd46af017f736d1fa74bc4d23f634ffb935a3d6c8d33691c3895e42faa47f61ef822c9a2c7390795f5a98b52d832663fa0d7e311b254ae197b4416b7d36541070adc8d797d202172e7c95d52f45a763a5c27cec4266242a30700500d8f9c5791d6693c3c3c205068571c1cca36d17b8120618c1418181c18180f46d08eefa26252a8a1edaa527986dd9e603f1364ce421277006272010462c2c3eaa1450df312e6d386568dd6e0c2a4969a6b594194628e5644b2bc99300f8512f0e2bc9db6a407c0cf16cb2f385d4335557827fe837f005b7e1807201a7d7fd260cc2b6226d6ca225c20f18dadac65236961b58c4eab741681b84971d25cc28bb34d4c5', NULL, 'outage', NULL, NULL, 'The model''s server answered 503: .', NULL, NULL, NULL, NULL, 0.00428, 0.00428, 117, '2026-12-01 09:05:02.16693+00'),
	(16, 1, 'ba7277625ce02ec56a1a74c290987d1e20f5daaad9200c586d96386cc712f822', 'list', NULL, 23, 'a2374b82b30e4af4b7cc5a5dc402abbe23', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd646802250f0006225e2410559b03722d6e7116451460dbb7b49dd965a8fe388849d68ed1ff2743b688000080030150004f0051007ab1da226cc67ba4b3589b2fd8a0bd9416661870e1a260b66d0e6663d70ead757fc987d6eed01e9a7ca7356f300553dd3fccecf2b14adf66fc5da37e99a118b5f8c56cd444495f1d51c5a847e91489462e2165d4c25476a796057031dbbcc3929ea0b088f0310d6d9bec3e292e3463b362b66d9e5bc5e629a3281fbb871ccdbc712fd5779aee4b23b394ee315be6589b17c214bdb0754e6bfca7bdc5ea20db0fcdcca8f506efb407b3510bba34482dbbb45ad26bce25b53c516bca48ad067f716f13ad4fc7db34624ff39f5b336a8d3c6d13399ce825a44ffa17f62ec826cb1c64de9716666dcba0c9987e835fbc7a031b254ae197b4416b7d365410f05556bf948f84b452613e762133121518b802565b0460e717e775984d0e0f0b171814c605338fb65de04af8c18041c1c32e207d1b82bbbe49898aa28776e909665bb6f940bc0d1379c8099ceb01778b1428201046286477c228a041c67895e12846f0621208c000aa29e6de96320c24524e9e9492bc04c01cf5d2b092bcad06c4e710cf273b5c4835537d25d80f5d031f711b18502ce0e0e2fe721ddee1838d476459d003805bdba0281aeb884a62b2cb20a60dc2cb8e127014e570250e', NULL, 'outage', NULL, NULL, 'The model''s server answered 503: .', NULL, NULL, NULL, NULL, 0.004287, 0.004287, 3, '2026-12-01 09:05:02.297677+00'),
	(17, 1, '6aa055b2b50eb266bbfa99a5bb8c7853c23f12eda0de4feb4c8d0a237108de98', 'sql', NULL, 16, 'e4bed1e7af384d67ad4ec0dcce76a54516', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd644202550f001623622300579b03ce8c6d7104459499b4ff697b0c70a3e9d5442518acb18967c2fbfeffff3fac540052005600d607d9ea4644a2d88c174977b13667b0417b2935dc48e0c23580d9b63d988e5d3bb4d6fd251f5abb437b68f29fe67cc20398ea3e62669718abf46dc6df39ea971daa518b5f4c475594f4d513558d7a944ea1780477f08b57af4b481bb53095dda965015ccd3a0fb9a43132342e7c4c43db26bb4f8a11db8ccd8ad9d6796e159ba78ca2c4d8bde4e8e68e7ba9fed3745f1a99a57418b3658fb5792d3ca019b6ce698dffb4bf04262f7981736d71bf480fcddca87507ff340ca6a3169469905a7669b5a4d79e4b6ab9a2d694915a0e3ee3de265a9f8fb769c430cd7f6edda87582699b08f2442f21c5a49f612f832caa2c7b90795f5e98b52d8326633a1f290ae297b4416b7d4e1038e0b21c340d162358040e2c020a06160337f82bae84010337779a1bc115109128809f679e17e24db4b289a222628323c318e1e6d1b60d5c0f0ec2a5216181414140fa3607777d951415450fedd215ccb66cf391781d1624201046a8547c9d1480de31143d1c2e8360ca383c487288a494e44100eca8978695e46d3920be86783ad9f942ea99aa2b413f740d7cc46d7040b980c3ebfa08737c5b0f3616c992c007fc6a6d63291bfb0d6a62b17320a261c2cb8e127014545b7d1f', NULL, 'outage', NULL, NULL, 'The model''s server answered 503: .', NULL, NULL, NULL, NULL, 0.004275, 0.004275, 7, '2026-12-01 09:05:02.313229+00'),
	(18, 1, '89dd831a3a8ce02ea121481c19b11e9f34d59763ed536a581d76d57f882e0d32', 'rest', NULL, 17, 'e4bed1e7af384d67ad4ec0dcce76a54517', NULL, NULL, NULL, NULL, 'test-model', 'judge-v1', '\x28b52ffd646302fd0f00c6a466240055d406765bd116989562ca77e537b8a42d396300042e7660800f113a0c22aaaaaa6a5657005500590058355ece8fb6668b66749a57f4587739e7234da991da8a370dca945574b3f3d175ee12a53e37227594fa0ea546a93a3ee9a0c32bbaecf0e3ed6ea133859d5744e7f0df62ac66b562eb3a6bb2286c1ee1d52c9cd62d128ded9cdda4eaba4747b115f9ed56e266315d6ee8163b4559d30e765cf61314151247dd4b9dd51d56ac0c79cdb36eb6f35cb3e6ab9da685ee3004f50d3aee2d1f9fe47e7b6da7d6416fdd9e73be235ee1a8f5b7ea2b0677fb896e76eb7d206fa78960080e7cfb8cc30bf5f4edcd62e8283e09e93a8b49514a8bdded17a35e3e482df6c962d54e8b398a917bbd7ac67ddec95383f2f85cbf596c04ca5ee578a6b712437b8cda8bb44d936e8fb6f7db4b1b256b0191e294fa8ceb2090a0cca062197833b5de5656b2d8336db458b398c3ecc548de381c791765190cd330040d026351c0500818ca8185b1bce9a62ca0191dc01f8c9ed7f1563d4030585c505c19dee0d469a14c01a119183004908542616782437e9392354d4f0325201046286477bd280041c65095e1aac268ccbd2d651848a49c3c292579098039eaa56125795b0d88cf219e4f76b8906aa6fa4ab01fba063ee23630a058c0c1f5fd843bbced071b8fc8b2a00700b7b6415134d61195c46497414c1b84971d25e028d1fb48d3', NULL, 'outage', NULL, NULL, 'The model''s server answered 503: .', NULL, NULL, NULL, NULL, 0.004284, 0.004284, 4, '2026-12-01 09:05:02.313655+00');
INSERT INTO vedette.object_versions VALUES
	(1, NULL, 1, 1, 'created', 'baseline', NULL, 1, 0, true, NULL, 1796115660293625, 1, NULL),
	(3, NULL, 6, 1, 'created', 'baseline', NULL, 2, 0, true, NULL, 1796115660328917, 3, NULL),
	(4, NULL, 4, 1, 'created', 'baseline', NULL, 3, 0, true, NULL, 1796115660323987, 5, NULL),
	(5, NULL, 3, 1, 'created', 'baseline', NULL, 4, 0, true, '2026-11-30 10:00:00+00', 1796115660322277, 2, NULL),
	(6, NULL, 5, 1, 'created', 'baseline', NULL, 5, 0, true, NULL, 1796115660327781, 4, NULL),
	(7, NULL, 7, 1, 'created', 'baseline', NULL, 6, 0, true, NULL, 1796115660364776, 7, NULL),
	(8, NULL, 8, 1, 'created', 'baseline', NULL, 7, 0, true, '2026-11-30 10:00:00+00', 1796115660369130, 6, NULL),
	(9, NULL, 9, 1, 'created', NULL, NULL, 8, 0, true, NULL, 1796115720553324, 12, NULL),
	(10, NULL, 10, 1, 'created', NULL, NULL, 9, 0, true, NULL, 1796115720583491, 8, NULL),
	(11, NULL, 11, 1, 'created', NULL, NULL, 10, 0, true, '2026-11-30 10:00:00+00', 1796115720589187, 10, NULL),
	(12, NULL, 6, 2, 'updated', NULL, NULL, 11, 0, true, NULL, 1796115720595623, 9, NULL),
	(13, NULL, 12, 1, 'created', NULL, NULL, 12, 0, true, NULL, 1796115720600681, 11, NULL),
	(14, NULL, 13, 1, 'created', NULL, NULL, 12, 1, true, NULL, 1796115720600681, 11, NULL),
	(15, NULL, 14, 1, 'created', NULL, NULL, 13, 0, true, NULL, 1796115720635109, 13, NULL),
	(16, NULL, 15, 1, 'created', NULL, NULL, 14, 0, true, '2026-11-30 10:00:00+00', 1796115720641137, 14, NULL),
	(17, NULL, 16, 1, 'created', NULL, NULL, 15, 0, true, NULL, 1796115781304366, 19, NULL),
	(18, NULL, 17, 1, 'created', NULL, NULL, 16, 0, true, NULL, 1796115841658521, 26, NULL),
	(19, NULL, 18, 1, 'created', NULL, NULL, 17, 0, true, NULL, 1796115901997275, 32, NULL),
	(20, NULL, 19, 1, 'created', NULL, NULL, 18, 0, true, NULL, 1796115902006802, 30, NULL),
	(21, NULL, 6, 3, 'updated', NULL, NULL, 19, 0, true, NULL, 1796115902015536, 29, NULL),
	(22, NULL, 20, 1, 'created', NULL, NULL, 20, 0, true, '2026-11-30 10:00:00+00', 1796115902018956, 31, NULL),
	(23, NULL, 21, 1, 'created', NULL, NULL, 21, 0, true, NULL, 1796115902023781, 33, NULL),
	(24, NULL, 22, 1, 'created', NULL, NULL, 22, 0, true, NULL, 1796115902065600, 35, NULL),
	(25, NULL, 23, 1, 'created', NULL, NULL, 23, 0, true, '2026-11-30 10:00:00+00', 1796115902070780, 34, NULL),
	(2, 1, 2, 1, 'created', 'baseline', NULL, NULL, NULL, false, NULL, 1796115660293625, 1, 'forgotten');
INSERT INTO vedette.objects VALUES
	(1, NULL, 'files', '', 'old', 'An OUTAGE of long ago (files)', '', NULL, '\x58eb1a35a03d0170c4aaab0b3421ba5a', '\x8ecd72e508460142', NULL, 285788082285973299, NULL, 1, NULL, NULL, NULL, NULL),
	(3, NULL, 'feed', 'http://news.test/feed?token=***&lang=en', 'old', 'An OUTAGE of long ago (feed)', 'http://news.test/old', NULL, '\xd6e96d4d6300cfd27dcfb64aba757797', '\x09ceb16706b81696', '80f80840205d7478aea37d112c952edf', 624189974993451802, '2026-11-30 10:00:00+00', 1, NULL, NULL, NULL, NULL),
	(4, NULL, 'sql', '', 'old', 'An OUTAGE of long ago (sql)', '', NULL, '\x388de9acb13a511bd5419bbc79249dff', '\x4e6251ddfe487a83', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(5, NULL, 'rest', '', 'old', 'An OUTAGE of long ago (rest)', '', NULL, '\x1ff810298f713fb5fc41c916c19f12b2', '\xe80b31d907efa4e2', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(7, NULL, 'list', 'http://shop.test/list', 'http://shop.test/old', 'An OUTAGE of long ago (list)', 'http://shop.test/old', NULL, '\xdbcf0df3752186ca9bc29cbd46e34dfb', '\xd4abcc70df80a596', '58dafc3fab07c72c2a3c499237847de7', NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(8, NULL, 'members', 'http://news.test/members?pass=***', 'old', 'An OUTAGE of long ago (members)', 'http://news.test/old', NULL, '\xf9639d28000069faed33b7335f8719ad', '\x09ceb16706b81696', '442ee12fa68780e26628f7b44f1deeda', 624189974993451802, '2026-11-30 10:00:00+00', 1, NULL, NULL, NULL, NULL),
	(9, NULL, 'sql', '', 'sent', 'An OUTAGE that was told (sql)', '', NULL, '\xab31bd1d3119de1cff3442df272f6612', '\x4e6251ddfe487a83', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(10, NULL, 'rest', '', 'sent', 'An OUTAGE that was told (rest)', '', NULL, '\x21ab438239f830cb9b5b89270b9a12bb', '\xe80b31d907efa4e2', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(11, NULL, 'feed', 'http://news.test/feed?token=***&lang=en', 'sent', 'An OUTAGE that was told (feed)', 'http://news.test/sent', NULL, '\x6616c9f23ad9aa2ea63b7ad48ecdc304', '\x09ceb16706b81696', '941c21489beefda4efa2ef2bd576902c', 624189974993451802, '2026-11-30 10:00:00+00', 1, NULL, NULL, NULL, NULL),
	(12, NULL, 'files', '', 'sent', 'An OUTAGE that was told (files)', '', NULL, '\x0119460dd1b244b2fdd2bb086f29fce1', '\x8ecd72e508460142', NULL, 4132656543969564683, NULL, 1, NULL, NULL, NULL, NULL),
	(13, NULL, 'files', '', 'calm', 'All is calm (files)', '', NULL, '\x50978bb21bac8204d4bb04cb64491e53', '\x8ecd72e508460142', NULL, 2861356131974565100, NULL, 1, NULL, NULL, NULL, NULL),
	(14, NULL, 'list', 'http://shop.test/list', 'http://shop.test/sent', 'An OUTAGE that was told (list)', 'http://shop.test/sent', NULL, '\x8e0e6caf588166af2537316d40a581ae', '\xd4abcc70df80a596', 'b9c7e1af24abe0259580c4290f757a11', NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(15, NULL, 'members', 'http://news.test/members?pass=***', 'sent', 'An OUTAGE that was told (members)', 'http://news.test/sent', NULL, '\xc132d050d650e7a6d6037c4822c7071c', '\x09ceb16706b81696', '5db59278cec9a90265e1464bc6a73e3c', 624189974993451802, '2026-11-30 10:00:00+00', 1, NULL, NULL, NULL, NULL),
	(16, NULL, 'files', '', 'unknown', 'An OUTAGE that may have been told (files)', '', NULL, '\x90b6be96e3f2bd4d470f9f865452c18e', '\x8ecd72e508460142', NULL, 7732215743817201478, NULL, 1, NULL, NULL, NULL, NULL),
	(17, NULL, 'files', '', 'unsent', 'An OUTAGE that was not told (files)', '', NULL, '\xe525755ebe4e93faf01bf32daccbb2b3', '\x8ecd72e508460142', NULL, 1002193635888132269, NULL, 1, NULL, NULL, NULL, NULL),
	(18, NULL, 'sql', '', 'unjudged', 'An OUTAGE that was not judged (sql)', '', NULL, '\xdee6360c9854adee40b818d4aed71b7f', '\x4e6251ddfe487a83', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(19, NULL, 'rest', '', 'unjudged', 'An OUTAGE that was not judged (rest)', '', NULL, '\xd98b7694e3e33591c3954427ada0d540', '\xe80b31d907efa4e2', NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(6, 2, 'page', 'http://shop.test/status', 'http://shop.test/status', 'Shop', 'http://shop.test/status', NULL, '\x9eebf025ac9e110373d889dd9ca4c0f2', '\xd4abcc70df80a596', NULL, NULL, NULL, 3, NULL, NULL, NULL, NULL),
	(20, NULL, 'feed', 'http://news.test/feed?token=***&lang=en', 'unjudged', 'An OUTAGE that was not judged (feed)', 'http://news.test/unjudged', NULL, '\x27c45b6397290d7ae332a25a7f87c7db', '\x09ceb16706b81696', 'd339177dea5f3f93b511fa0b293a8377', 624189974993451802, '2026-11-30 10:00:00+00', 1, NULL, NULL, NULL, NULL),
	(21, NULL, 'files', '', 'unjudged', 'An OUTAGE that was not judged (files)', '', NULL, '\xa19fbaa778faa6f5175d266920dac980', '\x8ecd72e508460142', NULL, 2731146147600118285, NULL, 1, NULL, NULL, NULL, NULL),
	(22, NULL, 'list', 'http://shop.test/list', 'http://shop.test/unjudged', 'An OUTAGE that was not judged (list)', 'http://shop.test/unjudged', NULL, '\x4a4ac28af053df4bd5c38d5745fb25e4', '\xd4abcc70df80a596', 'f35b23156493b23b9a5d80232e6c059e', NULL, NULL, 1, NULL, NULL, NULL, NULL),
	(23, NULL, 'members', 'http://news.test/members?pass=***', 'unjudged', 'An OUTAGE that was not judged (members)', 'http://news.test/unjudged', NULL, '\xc4a7789bf3ebd0ade9915659f407df89', '\x09ceb16706b81696', 'a871d650dae08a6f723cce4bc1940dfd', 624189974993451802, '2026-11-30 10:00:00+00', 1, NULL, NULL, NULL, NULL),
	(2, 1, 'files', '', 'forgotten', '(content forgotten)', '', NULL, '\x14608a3440abd4208daa1e7af19cf6a1', '\x8ecd72e508460142', NULL, 8007616252358247695, NULL, 1, NULL, NULL, NULL, '2026-12-01 09:05:02.791438+00');
INSERT INTO vedette.poll_runs VALUES
	(3, 1, 3, 'first poll', 'ok', '2026-12-01 09:01:00.270888+00', '2026-12-01 09:01:00.333783+00', 1, 1, '{"baseline":1}', NULL, '{"address":"***24466b","validators":{},"distrusted":[],"ahead":null,"content":"043f4b4557db7091de54070dd86de034bbcec281de659fbddb2a80ec2608d4f8","downloaded_at":"2026-12-01T09:01:00.270888+00:00","moved_to":null,"stored":{"content":"043f4b4557db7091de54070dd86de034bbcec281de659fbddb2a80ec2608d4f8"},"markup":null,"received":"637f4d4889c64df327af3adec99abe99","normaliser":2,"reading":{},"noise":["0728ac64",[],{},{}]}', NULL, NULL),
	(2, 1, 2, 'first poll', 'ok', '2026-12-01 09:01:00.270888+00', '2026-12-01 09:01:00.339502+00', 1, 1, '{"baseline":1}', NULL, '{"address":"***cede8b","validators":{},"distrusted":[],"ahead":null,"content":"2c31f1c2c57830a1ca5aa52aef112530715f9b128d7509852244eaa3f5557a78","downloaded_at":"2026-12-01T09:01:00.270888+00:00","moved_to":null,"has_entries":true,"received":"e29d8627ead1769b374d99172d566d99681a523301b16c94cfc5d9409dcefb08","ttl":null}', NULL, NULL),
	(1, 1, 1, 'first poll', 'ok', '2026-12-01 09:01:00.270888+00', '2026-12-01 09:01:00.32429+00', 2, 2, '{"baseline":2}', NULL, '{"absent":[],"files":"305178fafa92a5b944f55c66aa273e28397f684b0026b3e549cb1cb94914524c","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', NULL, NULL),
	(4, 1, 4, 'first poll', 'ok', '2026-12-01 09:01:00.270888+00', '2026-12-01 09:01:00.340321+00', 1, 1, '{"baseline":1}', NULL, NULL, NULL, NULL),
	(5, 1, 7, 'first poll', 'ok', '2026-12-01 09:01:00.270888+00', '2026-12-01 09:01:00.341374+00', 1, 1, '{"baseline":1}', NULL, '{"selection":"46b4443936466662","origin":"a101aea552c4cc2d"}', NULL, NULL),
	(7, 1, 6, 'first poll', 'ok', '2026-12-01 09:01:00.353318+00', '2026-12-01 09:01:00.37086+00', 1, 1, '{"baseline":1}', NULL, '{"address":"***cd91df","validators":{},"distrusted":[],"ahead":null,"content":"375e6c75e56541cff4f20337b80f03eb1858a50ce96bd3591cdf56344c41b8a7","downloaded_at":"2026-12-01T09:01:00.353318+00:00","moved_to":null,"received":"6d663ad699b37a362bd275d4a323d146","normaliser":2,"reading":{"items":"li"}}', NULL, NULL),
	(6, 1, 5, 'first poll', 'ok', '2026-12-01 09:01:00.353318+00', '2026-12-01 09:01:00.373174+00', 1, 1, '{"baseline":1}', NULL, '{"address":"***a35e1d","validators":{},"distrusted":[],"ahead":null,"content":"eba3dbd932cee69f5bcc7b10ac64f99d2258d8f4ce0d4c37217b95d7fe10a9d6","downloaded_at":"2026-12-01T09:01:00.353318+00:00","moved_to":null,"has_entries":true,"received":"c5b9e68bf7471f106ef8e7b14406d33165623b97a7a8cbadca2718ae3b747216","ttl":null}', NULL, NULL),
	(10, 1, 2, 'forced', 'ok', '2026-12-01 09:02:00.537463+00', '2026-12-01 09:02:00.603682+00', 2, 1, '{"created":1}', '{"address":"***cede8b","validators":{},"distrusted":[],"ahead":null,"content":"2c31f1c2c57830a1ca5aa52aef112530715f9b128d7509852244eaa3f5557a78","downloaded_at":"2026-12-01T09:01:00.270888+00:00","moved_to":null,"has_entries":true,"received":"e29d8627ead1769b374d99172d566d99681a523301b16c94cfc5d9409dcefb08","ttl":null}', '{"address":"***cede8b","validators":{},"distrusted":[],"ahead":null,"content":"e5aad9b61e6808071a43baba763a025e2090841da358dbea3a8cc351c9383472","downloaded_at":"2026-12-01T09:02:00.537463+00:00","moved_to":null,"has_entries":true,"received":"6e2aac9b2bc48cbf8db59ebe44db6dd2c90adfb92347643eb692a8e6433c7596","ttl":null}', NULL, NULL),
	(9, 1, 3, 'forced', 'ok', '2026-12-01 09:02:00.537463+00', '2026-12-01 09:02:00.607971+00', 1, 1, '{"updated":1}', '{"address":"***24466b","validators":{},"distrusted":[],"ahead":null,"content":"043f4b4557db7091de54070dd86de034bbcec281de659fbddb2a80ec2608d4f8","downloaded_at":"2026-12-01T09:01:00.270888+00:00","moved_to":null,"stored":{"content":"043f4b4557db7091de54070dd86de034bbcec281de659fbddb2a80ec2608d4f8"},"markup":null,"received":"637f4d4889c64df327af3adec99abe99","normaliser":2,"reading":{},"noise":["0728ac64",[],{},{}]}', '{"address":"***24466b","validators":{},"distrusted":[],"ahead":null,"content":"caf578717a10c2fedbdd7c58a0c864c1bbfa147bc1f5cb815598f8a3024e8264","downloaded_at":"2026-12-01T09:02:00.537463+00:00","moved_to":null,"stored":{"content":"caf578717a10c2fedbdd7c58a0c864c1bbfa147bc1f5cb815598f8a3024e8264"},"markup":null,"received":"595a9f9a4620204b64499deae24ab1e5","normaliser":2,"reading":{},"noise":["4d7e124a",[],{},{}]}', NULL, NULL),
	(12, 1, 7, 'forced', 'ok', '2026-12-01 09:02:00.537463+00', '2026-12-01 09:02:00.583968+00', 2, 1, '{"created":1}', '{"selection":"46b4443936466662","origin":"a101aea552c4cc2d"}', '{"selection":"46b4443936466662","origin":"a101aea552c4cc2d"}', NULL, NULL),
	(8, 1, 4, 'forced', 'ok', '2026-12-01 09:02:00.537463+00', '2026-12-01 09:02:00.599503+00', 2, 1, '{"created":1}', NULL, NULL, NULL, NULL),
	(11, 1, 1, 'forced', 'ok', '2026-12-01 09:02:00.537463+00', '2026-12-01 09:02:00.620021+00', 4, 2, '{"created":2}', '{"absent":[],"files":"305178fafa92a5b944f55c66aa273e28397f684b0026b3e549cb1cb94914524c","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', '{"absent":[],"files":"31305f94841ef393857b68ba40c757c491c475ba3349cd0e502a58f3bda66aed","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', NULL, NULL),
	(13, 1, 6, 'forced', 'ok', '2026-12-01 09:02:00.626065+00', '2026-12-01 09:02:00.641947+00', 2, 1, '{"created":1}', '{"address":"***cd91df","validators":{},"distrusted":[],"ahead":null,"content":"375e6c75e56541cff4f20337b80f03eb1858a50ce96bd3591cdf56344c41b8a7","downloaded_at":"2026-12-01T09:01:00.353318+00:00","moved_to":null,"received":"6d663ad699b37a362bd275d4a323d146","normaliser":2,"reading":{"items":"li"}}', '{"address":"***cd91df","validators":{},"distrusted":[],"ahead":null,"content":"3d9599a5a65c243cd6f4ccc39dbb19a37b7710a1173965796ad27f9ea3b91389","downloaded_at":"2026-12-01T09:02:00.626065+00:00","moved_to":null,"received":"ac322ba6b13116e5cd292c3e98a1bb03","normaliser":2,"reading":{"items":"li"}}', NULL, NULL),
	(14, 1, 5, 'forced', 'ok', '2026-12-01 09:02:00.626065+00', '2026-12-01 09:02:00.645043+00', 2, 1, '{"created":1}', '{"address":"***a35e1d","validators":{},"distrusted":[],"ahead":null,"content":"eba3dbd932cee69f5bcc7b10ac64f99d2258d8f4ce0d4c37217b95d7fe10a9d6","downloaded_at":"2026-12-01T09:01:00.353318+00:00","moved_to":null,"has_entries":true,"received":"c5b9e68bf7471f106ef8e7b14406d33165623b97a7a8cbadca2718ae3b747216","ttl":null}', '{"address":"***a35e1d","validators":{},"distrusted":[],"ahead":null,"content":"d887c4a183caa8c648820ede9bbfd31556e9afccd781d42ecf3c825a40a05001","downloaded_at":"2026-12-01T09:02:00.626065+00:00","moved_to":null,"has_entries":true,"received":"eb4af47dbd7d9c9f40c54cc4fefd0f6767a3639fe42ccf6d5ee62d2020568f81","ttl":null}', NULL, NULL),
	(15, 1, 3, 'forced', 'unchanged', '2026-12-01 09:03:01.281656+00', '2026-12-01 09:03:01.293805+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(16, 1, 4, 'forced', 'ok', '2026-12-01 09:03:01.281656+00', '2026-12-01 09:03:01.311526+00', 2, 0, NULL, NULL, NULL, NULL, NULL),
	(17, 1, 2, 'forced', 'unchanged', '2026-12-01 09:03:01.281656+00', '2026-12-01 09:03:01.294214+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(18, 1, 7, 'forced', 'ok', '2026-12-01 09:03:01.281656+00', '2026-12-01 09:03:01.322241+00', 2, 0, NULL, NULL, NULL, NULL, NULL),
	(19, 1, 1, 'forced', 'ok', '2026-12-01 09:03:01.281656+00', '2026-12-01 09:03:01.324735+00', 5, 1, '{"created":1}', '{"absent":[],"files":"31305f94841ef393857b68ba40c757c491c475ba3349cd0e502a58f3bda66aed","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', '{"absent":[],"files":"3fa71749272c85c7d74f7838353bf8958f108615340e3a696c8d53c03b07d2dd","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', NULL, NULL),
	(21, 1, 6, 'forced', 'unchanged', '2026-12-01 09:03:01.33538+00', '2026-12-01 09:03:01.341047+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(20, 1, 5, 'forced', 'unchanged', '2026-12-01 09:03:01.33538+00', '2026-12-01 09:03:01.341413+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(22, 1, 3, 'forced', 'unchanged', '2026-12-01 09:04:01.624706+00', '2026-12-01 09:04:01.636586+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(23, 1, 4, 'forced', 'ok', '2026-12-01 09:04:01.624706+00', '2026-12-01 09:04:01.652269+00', 2, 0, NULL, NULL, NULL, NULL, NULL),
	(24, 1, 2, 'forced', 'unchanged', '2026-12-01 09:04:01.624706+00', '2026-12-01 09:04:01.636153+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(25, 1, 7, 'forced', 'ok', '2026-12-01 09:04:01.624706+00', '2026-12-01 09:04:01.657806+00', 2, 0, NULL, NULL, NULL, NULL, NULL),
	(26, 1, 1, 'forced', 'ok', '2026-12-01 09:04:01.624706+00', '2026-12-01 09:04:01.672498+00', 6, 1, '{"created":1}', '{"absent":[],"files":"3fa71749272c85c7d74f7838353bf8958f108615340e3a696c8d53c03b07d2dd","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', '{"absent":[],"files":"c0220eb911012a39bcee430c35e4149d70a2d3797a2d6e4d4baa574ee8ce14ad","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', NULL, NULL),
	(28, 1, 6, 'forced', 'unchanged', '2026-12-01 09:04:01.680486+00', '2026-12-01 09:04:01.685205+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(27, 1, 5, 'forced', 'unchanged', '2026-12-01 09:04:01.680486+00', '2026-12-01 09:04:01.685913+00', 0, 0, NULL, NULL, NULL, NULL, NULL),
	(29, 1, 3, 'forced', 'ok', '2026-12-01 09:05:01.970645+00', '2026-12-01 09:05:02.028679+00', 1, 1, '{"updated":1}', '{"address":"***24466b","validators":{},"distrusted":[],"ahead":null,"content":"caf578717a10c2fedbdd7c58a0c864c1bbfa147bc1f5cb815598f8a3024e8264","downloaded_at":"2026-12-01T09:04:01.624706+00:00","moved_to":null,"stored":{"content":"caf578717a10c2fedbdd7c58a0c864c1bbfa147bc1f5cb815598f8a3024e8264"},"markup":null,"received":"595a9f9a4620204b64499deae24ab1e5","normaliser":2,"reading":{},"noise":["4d7e124a",[],{},{}]}', '{"address":"***24466b","validators":{},"distrusted":[],"ahead":null,"content":"0dff6ceedb1bb5ee8bbc1212231f66af2a1e89f07f517143777f4a9faea7466d","downloaded_at":"2026-12-01T09:05:01.970645+00:00","moved_to":null,"stored":{"content":"0dff6ceedb1bb5ee8bbc1212231f66af2a1e89f07f517143777f4a9faea7466d"},"markup":null,"received":"72abe216d25fea36fb109f8d4af8f88d","normaliser":2,"reading":{},"noise":["c425f082",[],{},{}]}', NULL, NULL),
	(31, 1, 2, 'forced', 'ok', '2026-12-01 09:05:01.970645+00', '2026-12-01 09:05:02.031572+00', 3, 1, '{"created":1}', '{"address":"***cede8b","validators":{},"distrusted":[],"ahead":null,"content":"e5aad9b61e6808071a43baba763a025e2090841da358dbea3a8cc351c9383472","downloaded_at":"2026-12-01T09:04:01.624706+00:00","moved_to":null,"has_entries":true,"received":"6e2aac9b2bc48cbf8db59ebe44db6dd2c90adfb92347643eb692a8e6433c7596","ttl":null}', '{"address":"***cede8b","validators":{},"distrusted":[],"ahead":null,"content":"1ad6717530940b70d946dc45d8a82d16c5a9d96cf4d3327056113206d168c9dd","downloaded_at":"2026-12-01T09:05:01.970645+00:00","moved_to":null,"has_entries":true,"received":"55d7713c5d725e79a0d5c231c7b3e10d694fea4176d758701bf584b98748efce","ttl":null}', NULL, NULL),
	(30, 1, 4, 'forced', 'ok', '2026-12-01 09:05:01.970645+00', '2026-12-01 09:05:02.036772+00', 3, 1, '{"created":1}', NULL, NULL, NULL, NULL),
	(32, 1, 7, 'forced', 'ok', '2026-12-01 09:05:01.970645+00', '2026-12-01 09:05:02.045533+00', 3, 1, '{"created":1}', '{"selection":"46b4443936466662","origin":"a101aea552c4cc2d"}', '{"selection":"46b4443936466662","origin":"a101aea552c4cc2d"}', NULL, NULL),
	(33, 1, 1, 'forced', 'ok', '2026-12-01 09:05:01.970645+00', '2026-12-01 09:05:02.048075+00', 7, 1, '{"created":1}', '{"absent":[],"files":"c0220eb911012a39bcee430c35e4149d70a2d3797a2d6e4d4baa574ee8ce14ad","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', '{"absent":[],"files":"ac960f1935fc5867860613ac0fedc669fe7edf0a99cfe0746508d4d13724a4b3","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', NULL, NULL),
	(35, 1, 6, 'forced', 'ok', '2026-12-01 09:05:02.05549+00', '2026-12-01 09:05:02.072105+00', 3, 1, '{"created":1}', '{"address":"***cd91df","validators":{},"distrusted":[],"ahead":null,"content":"3d9599a5a65c243cd6f4ccc39dbb19a37b7710a1173965796ad27f9ea3b91389","downloaded_at":"2026-12-01T09:04:01.680486+00:00","moved_to":null,"received":"ac322ba6b13116e5cd292c3e98a1bb03","normaliser":2,"reading":{"items":"li"}}', '{"address":"***cd91df","validators":{},"distrusted":[],"ahead":null,"content":"3936ff914b3c3e5fc332aa1b48d20c93b16536fff666109e7a2f0b1c8b47ff9c","downloaded_at":"2026-12-01T09:05:02.055490+00:00","moved_to":null,"received":"86d724c4385deeac87f70672896320f7","normaliser":2,"reading":{"items":"li"}}', NULL, NULL),
	(34, 1, 5, 'forced', 'ok', '2026-12-01 09:05:02.05549+00', '2026-12-01 09:05:02.075207+00', 3, 1, '{"created":1}', '{"address":"***a35e1d","validators":{},"distrusted":[],"ahead":null,"content":"d887c4a183caa8c648820ede9bbfd31556e9afccd781d42ecf3c825a40a05001","downloaded_at":"2026-12-01T09:04:01.680486+00:00","moved_to":null,"has_entries":true,"received":"eb4af47dbd7d9c9f40c54cc4fefd0f6767a3639fe42ccf6d5ee62d2020568f81","ttl":null}', '{"address":"***a35e1d","validators":{},"distrusted":[],"ahead":null,"content":"6024222153f9bbfe87b39e46be86e5c5a86d709d277ca9497b835ab5dac05f70","downloaded_at":"2026-12-01T09:05:02.055490+00:00","moved_to":null,"has_entries":true,"received":"8dff74e6205ed52eef17fd86793be956365bc00a25dfd3e092f2ea8a94861ee9","ttl":null}', NULL, NULL);
INSERT INTO vedette.polls VALUES
	(3, 22, 'page', 'http://shop.test/status', 'shop.test', 'active', '54af81156f60e1a422a9e00defa3a1e7f48aa85c5e40ef6dd8145e1ce66ff440', 'interval', '{"address":"***24466b","validators":{},"distrusted":[],"ahead":null,"content":"0dff6ceedb1bb5ee8bbc1212231f66af2a1e89f07f517143777f4a9faea7466d","downloaded_at":"2026-12-01T09:05:01.970645+00:00","moved_to":null,"stored":{"content":"0dff6ceedb1bb5ee8bbc1212231f66af2a1e89f07f517143777f4a9faea7466d"},"markup":null,"received":"72abe216d25fea36fb109f8d4af8f88d","normaliser":2,"reading":{},"noise":["c425f082",[],{},{}]}', 'beda6f5a21fffc63', 'd4abcc70df80a596', false, '2026-12-01 09:01:00.333783+00', NULL, 0, '2026-12-01 09:05:02.028679+00', NULL, '2026-12-01 09:05:02.028679+00', '2026-12-01 09:05:02.028679+00', NULL, 900, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-01 09:20:02.028679+00', 1, NULL, NULL, 0, NULL),
	(4, 24, 'rest', '', 'api.test', 'active', '7b51a5bc95dec6a95793bf978c7d8bed3e126b57b31e2c688a0f061f69b2e631', 'interval', NULL, 'eeca06be2ec15580', 'e80b31d907efa4e2', false, '2026-12-01 09:05:02.036772+00', NULL, 0, '2026-12-01 09:05:02.036772+00', NULL, '2026-12-01 09:05:02.036772+00', '2026-12-01 09:05:02.036772+00', NULL, 900, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-01 09:20:02.036772+00', 1, NULL, NULL, 0, NULL),
	(5, 20, 'members', 'http://news.test/members?pass=***', 'news.test', 'active', 'cf392258c42f3be7385c3b8ef18bfbaf5a4d57ff4abc7d095f069cf3eb37b0ce', 'interval', '{"address":"***a35e1d","validators":{},"distrusted":[],"ahead":null,"content":"6024222153f9bbfe87b39e46be86e5c5a86d709d277ca9497b835ab5dac05f70","downloaded_at":"2026-12-01T09:05:02.055490+00:00","moved_to":null,"has_entries":true,"received":"8dff74e6205ed52eef17fd86793be956365bc00a25dfd3e092f2ea8a94861ee9","ttl":null}', 'fc754d6be216248f', '09ceb16706b81696', false, '2026-12-01 09:01:00.373174+00', NULL, 0, '2026-12-01 09:05:02.075207+00', NULL, '2026-12-01 09:05:02.075207+00', '2026-12-01 09:05:02.075207+00', NULL, 900, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-01 09:20:02.075207+00', 1, NULL, NULL, 0, NULL),
	(2, 20, 'feed', 'http://news.test/feed?token=***&lang=en', 'news.test', 'active', '5471bce9c56fad693073233ba34decaf68b4883ef1dec0535b64de05cca1a4f8', 'interval', '{"address":"***cede8b","validators":{},"distrusted":[],"ahead":null,"content":"1ad6717530940b70d946dc45d8a82d16c5a9d96cf4d3327056113206d168c9dd","downloaded_at":"2026-12-01T09:05:01.970645+00:00","moved_to":null,"has_entries":true,"received":"55d7713c5d725e79a0d5c231c7b3e10d694fea4176d758701bf584b98748efce","ttl":null}', 'e2db1b2a6c0fea84', '09ceb16706b81696', false, '2026-12-01 09:01:00.339502+00', NULL, 0, '2026-12-01 09:05:02.031572+00', NULL, '2026-12-01 09:05:02.031572+00', '2026-12-01 09:05:02.031572+00', NULL, 900, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-01 09:20:02.031572+00', 1, NULL, NULL, 0, NULL),
	(7, 28, 'sql', '', NULL, 'active', '99883241f4c3eb05e915e3efed952f244c8247d127d5e9f18c821ca7718bf873', 'interval', '{"selection":"46b4443936466662","origin":"a101aea552c4cc2d"}', 'a101aea552c4cc2d', '4e6251ddfe487a83', true, '2026-12-01 09:01:00.341374+00', NULL, 0, '2026-12-01 09:05:02.045533+00', NULL, '2026-12-01 09:05:02.045533+00', '2026-12-01 09:05:02.045533+00', NULL, 900, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-01 09:20:02.045533+00', 1, NULL, NULL, 0, NULL),
	(6, 20, 'list', 'http://shop.test/list', 'shop.test', 'active', 'dd951dc6161ce4eb4825b95b35c7648eb3cdffa21578de42829a5c6156d5b340', 'interval', '{"address":"***cd91df","validators":{},"distrusted":[],"ahead":null,"content":"3936ff914b3c3e5fc332aa1b48d20c93b16536fff666109e7a2f0b1c8b47ff9c","downloaded_at":"2026-12-01T09:05:02.055490+00:00","moved_to":null,"received":"86d724c4385deeac87f70672896320f7","normaliser":2,"reading":{"items":"li"}}', '272f17ba7b88a226', 'd4abcc70df80a596', false, '2026-12-01 09:01:00.37086+00', NULL, 0, '2026-12-01 09:05:02.072105+00', NULL, '2026-12-01 09:05:02.072105+00', '2026-12-01 09:05:02.072105+00', NULL, 900, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-01 09:20:02.072105+00', 1, NULL, NULL, 0, NULL),
	(1, 29, 'files', '', NULL, 'active', 'e5ff16ea5bcd5e44c3ab42dbe8bdc1c9613114651d6544b33f3c3904103df941', 'interval', '{"absent":[],"files":"ac960f1935fc5867860613ac0fedc669fe7edf0a99cfe0746508d4d13724a4b3","notation":{"columns":{"opened":{"dates":"month_first"},"amount":{"decimal":"."}},"has_contradiction":false,"separators":[","],"settings":[null,null]},"path":"exports/*.csv","table":"5fc94f9d0d41aeba","encoding":"utf-8-sig"}', 'de9d195af097ae71', '8ecd72e508460142', true, '2026-12-01 09:01:00.32429+00', NULL, 0, '2026-12-01 09:05:02.048075+00', NULL, '2026-12-01 09:05:02.048075+00', '2026-12-01 09:05:02.048075+00', NULL, 900, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-01 09:20:02.048075+00', 1, NULL, NULL, 0, NULL);
INSERT INTO vedette.rests VALUES
	('model test-model (b08cb6ab)', '2026-12-01 09:06:02.323858+00', false);
INSERT INTO vedette.spending VALUES
	(17, '2026-12-01', 'reply', 1, 0.002, 0.002, 0.002),
	(1, '2026-12-01', 'feed', 1, 0.002, 0.002, 0.002),
	(2, '2026-12-01', 'page', 1, 0.002, 0.002, 0.002),
	(3, '2026-12-01', 'files', 4, 0.008, 0.008, 0.002),
	(4, '2026-12-01', 'members', 1, 0.002, 0.002, 0.002),
	(6, '2026-12-01', 'list', 1, 0.002, 0.002, 0.002),
	(12, '2026-12-01', 'sql', 1, 0.002, 0.002, 0.002),
	(8, '2026-12-01', 'rest', 1, 0.002, 0.002, 0.002);
INSERT INTO vedette.stops VALUES
	(1, 'paused', NULL, NULL, 'pause', 'A person paused it: For now', NULL, 0, '2026-12-01 09:00:00.211927+00', NULL, NULL, false);
INSERT INTO vedette.sweeps VALUES
	('polls', 0, '2026-12-01 10:01:00.446526+00'),
	('activity', 0, '2026-12-01 10:01:00.449567+00');
INSERT INTO vedette.tallies VALUES
	(4, 'objects', 'page', 'http://shop.test/status', 1, 0),
	(1, 'objects', 'files', '', 7, 0),
	(14, 'changes', 'files', 'pending', 1, 0),
	(22, 'changes', 'reply', 'matched', 1, 0),
	(24, 'calls', 'feed', 'priced', 1, 0.002),
	(25, 'changes', 'feed', 'matched', 1, 0),
	(28, 'calls', 'list', 'priced', 1, 0.002),
	(29, 'changes', 'list', 'matched', 1, 0),
	(6, 'objects', 'list', 'http://shop.test/list', 3, 0),
	(31, 'calls', 'page', 'priced', 1, 0.002),
	(15, 'changes', 'list', 'pending', 1, 0),
	(33, 'calls', 'members', 'priced', 1, 0.002),
	(34, 'changes', 'page', 'matched', 1, 0),
	(7, 'objects', 'members', 'http://news.test/members?pass=***', 3, 0),
	(44, 'sends', 'hook', 'done', 7, 0),
	(16, 'changes', 'members', 'pending', 1, 0),
	(36, 'changes', 'members', 'matched', 1, 0),
	(23, 'runs', 'reply', 'queued', 0, 0),
	(38, 'calls', 'rest', 'priced', 1, 0.002),
	(39, 'changes', 'rest', 'matched', 1, 0),
	(40, 'calls', 'sql', 'priced', 1, 0.002),
	(17, 'changes', 'reply', 'filtered', 4, 0),
	(13, 'changes', 'reply', 'pending', 0, 0),
	(41, 'changes', 'sql', 'matched', 1, 0),
	(46, 'calls', 'reply', 'unpriced', 0, 0),
	(42, 'changes', 'files', 'unmatched', 1, 0),
	(47, 'calls', 'reply', 'priced', 1, 0.002),
	(48, 'runs', 'reply', 'waiting', 1, 0),
	(45, 'runs', 'reply', 'running', 0, 0),
	(50, 'calls', 'feed', 'outage', 1, 0),
	(21, 'calls', 'feed', 'unpriced', 0, 0),
	(51, 'calls', 'page', 'outage', 1, 0),
	(19, 'calls', 'page', 'unpriced', 0, 0),
	(20, 'calls', 'files', 'unpriced', 0, 0),
	(52, 'calls', 'files', 'outage', 1, 0),
	(53, 'calls', 'members', 'outage', 1, 0),
	(18, 'calls', 'members', 'unpriced', 0, 0),
	(49, 'sends', 'hook', 'unknown', 1, 0),
	(54, 'calls', 'list', 'outage', 1, 0),
	(27, 'calls', 'list', 'unpriced', 0, 0),
	(55, 'calls', 'sql', 'outage', 1, 0),
	(37, 'calls', 'sql', 'unpriced', 0, 0),
	(56, 'calls', 'rest', 'outage', 1, 0),
	(30, 'calls', 'rest', 'unpriced', 0, 0),
	(32, 'calls', 'files', 'priced', 4, 0.008),
	(35, 'changes', 'files', 'matched', 3, 0),
	(26, 'sends', 'hook', 'pending', 1, 0),
	(3, 'objects', 'sql', '', 3, 0),
	(5, 'objects', 'rest', '', 3, 0),
	(8, 'changes', 'sql', 'pending', 1, 0),
	(9, 'changes', 'rest', 'pending', 1, 0),
	(10, 'changes', 'paused', 'pending', 2, 0),
	(2, 'objects', 'feed', 'http://news.test/feed?token=***&lang=en', 3, 0),
	(12, 'changes', 'page', 'pending', 1, 0),
	(11, 'changes', 'feed', 'pending', 1, 0),
	(43, 'sends', 'hook', 'started', 0, 0);
INSERT INTO vedette.vedette_version VALUES
	('v0002');
INSERT INTO vedette.workflow_runs VALUES
	(1, 11, 'ee935611fed3408989da4d43e5b5d5e3', 'reply', 'reply', 7, 12, 'An OUTAGE that was told (files)', '173a538763a63229517a90ea07ef931bbd797ab577005358f8ab26f02155504d', 'waiting', 'ask', 'It waits for the approval e8cbe9eea5db.', NULL, NULL, '{"the list of steps":"e54c8bf9156e0751","`result:`":"f072cbec3bf88418","the definition of the step draft":"12050436d88532b6","the model of the step draft":"5f07291627819dac","the definition of the step ask":"015c65dc42ed78cb","the definition of the step send":"50a8cf27eb01b205","the names of credentials":"44136fa355b3678a"}', 0, NULL, NULL, '2026-12-01 09:02:00.792776+00', NULL, NULL, 1, NULL, NULL, 0, NULL);
INSERT INTO vedette.workflow_values VALUES
	(1, 1, '173a538763a63229517a90ea07ef931bbd797ab577005358f8ab26f02155504d', '{"item":{"opened":"2026-03-17","seen":"2026-03-04T09:30:00","amount":80.25,"code":"007","id":"sent","title":"An OUTAGE that was told (files)","body":"","url":""},"previous":null,"change":"created","verdict":{"should_notify":true,"urgency":"medium","reason":"The rule holds: item.id == ''sent''","confidence":1.0,"evidence":null},"watch":"reply"}');
SELECT pg_catalog.setval('vedette.action_attempts_id_seq', 10, true);
SELECT pg_catalog.setval('vedette.action_items_id_seq', 9, true);
SELECT pg_catalog.setval('vedette.actions_id_seq', 9, true);
SELECT pg_catalog.setval('vedette.activity_id_seq', 89, true);
SELECT pg_catalog.setval('vedette.agent_messages_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.agent_notes_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.alarms_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.approvals_id_seq', 1, true);
SELECT pg_catalog.setval('vedette.backfills_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.blocks_id_seq', 23, true);
SELECT pg_catalog.setval('vedette.board_claims_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.boards_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.checkpoints_id_seq', 4, true);
SELECT pg_catalog.setval('vedette.clock_readings_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.conditions_id_seq', 9, true);
SELECT pg_catalog.setval('vedette.edition_items_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.editions_id_seq', 1, true);
SELECT pg_catalog.setval('vedette.evaluations_id_seq', 24, true);
SELECT pg_catalog.setval('vedette.events_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.feedback_id_seq', 2, true);
SELECT pg_catalog.setval('vedette.field_names_id_seq', 7, true);
SELECT pg_catalog.setval('vedette.gate_examples_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.gates_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.holds_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.incidents_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.installation_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.interventions_id_seq', 4, true);
SELECT pg_catalog.setval('vedette.llm_calls_id_seq', 18, true);
SELECT pg_catalog.setval('vedette.object_versions_id_seq', 25, true);
SELECT pg_catalog.setval('vedette.objects_id_seq', 23, true);
SELECT pg_catalog.setval('vedette.poll_days_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.poll_runs_id_seq', 35, true);
SELECT pg_catalog.setval('vedette.polls_id_seq', 7, true);
SELECT pg_catalog.setval('vedette.provider_jobs_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.spending_id_seq', 36, true);
SELECT pg_catalog.setval('vedette.stops_id_seq', 1, true);
SELECT pg_catalog.setval('vedette.tallies_id_seq', 56, true);
SELECT pg_catalog.setval('vedette.workflow_effects_id_seq', 1, false);
SELECT pg_catalog.setval('vedette.workflow_runs_id_seq', 1, true);
SELECT pg_catalog.setval('vedette.workflow_values_id_seq', 1, true);
ALTER TABLE ONLY vedette.absorbed
    ADD CONSTRAINT pk_absorbed PRIMARY KEY (poll_id, kind, field);
ALTER TABLE ONLY vedette.action_attempts
    ADD CONSTRAINT pk_action_attempts PRIMARY KEY (id);
ALTER TABLE ONLY vedette.action_items
    ADD CONSTRAINT pk_action_items PRIMARY KEY (id);
ALTER TABLE ONLY vedette.actions
    ADD CONSTRAINT pk_actions PRIMARY KEY (id);
ALTER TABLE ONLY vedette.activity
    ADD CONSTRAINT pk_activity PRIMARY KEY (id);
ALTER TABLE ONLY vedette.agent_messages
    ADD CONSTRAINT pk_agent_messages PRIMARY KEY (id);
ALTER TABLE ONLY vedette.agent_notes
    ADD CONSTRAINT pk_agent_notes PRIMARY KEY (id);
ALTER TABLE ONLY vedette.alarms
    ADD CONSTRAINT pk_alarms PRIMARY KEY (id);
ALTER TABLE ONLY vedette.alert_reads
    ADD CONSTRAINT pk_alert_reads PRIMARY KEY (evaluation_id, reader);
ALTER TABLE ONLY vedette.approvals
    ADD CONSTRAINT pk_approvals PRIMARY KEY (id);
ALTER TABLE ONLY vedette.backfills
    ADD CONSTRAINT pk_backfills PRIMARY KEY (id);
ALTER TABLE ONLY vedette.blocks
    ADD CONSTRAINT pk_blocks PRIMARY KEY (id);
ALTER TABLE ONLY vedette.board_claims
    ADD CONSTRAINT pk_board_claims PRIMARY KEY (id);
ALTER TABLE ONLY vedette.boards
    ADD CONSTRAINT pk_boards PRIMARY KEY (id);
ALTER TABLE ONLY vedette.checkpoints
    ADD CONSTRAINT pk_checkpoints PRIMARY KEY (id);
ALTER TABLE ONLY vedette.clock_readings
    ADD CONSTRAINT pk_clock_readings PRIMARY KEY (id);
ALTER TABLE ONLY vedette.conditions
    ADD CONSTRAINT pk_conditions PRIMARY KEY (id);
ALTER TABLE ONLY vedette.counters
    ADD CONSTRAINT pk_counters PRIMARY KEY (name, labels, slot);
ALTER TABLE ONLY vedette.edition_items
    ADD CONSTRAINT pk_edition_items PRIMARY KEY (id);
ALTER TABLE ONLY vedette.editions
    ADD CONSTRAINT pk_editions PRIMARY KEY (id);
ALTER TABLE ONLY vedette.evaluations
    ADD CONSTRAINT pk_evaluations PRIMARY KEY (id);
ALTER TABLE ONLY vedette.events
    ADD CONSTRAINT pk_events PRIMARY KEY (id);
ALTER TABLE ONLY vedette.feedback
    ADD CONSTRAINT pk_feedback PRIMARY KEY (id);
ALTER TABLE ONLY vedette.field_names
    ADD CONSTRAINT pk_field_names PRIMARY KEY (id);
ALTER TABLE ONLY vedette.gate_examples
    ADD CONSTRAINT pk_gate_examples PRIMARY KEY (id);
ALTER TABLE ONLY vedette.gates
    ADD CONSTRAINT pk_gates PRIMARY KEY (id);
ALTER TABLE ONLY vedette.holds
    ADD CONSTRAINT pk_holds PRIMARY KEY (id);
ALTER TABLE ONLY vedette.incidents
    ADD CONSTRAINT pk_incidents PRIMARY KEY (id);
ALTER TABLE ONLY vedette.installation
    ADD CONSTRAINT pk_installation PRIMARY KEY (id);
ALTER TABLE ONLY vedette.interventions
    ADD CONSTRAINT pk_interventions PRIMARY KEY (id);
ALTER TABLE ONLY vedette.llm_calls
    ADD CONSTRAINT pk_llm_calls PRIMARY KEY (id);
ALTER TABLE ONLY vedette.object_versions
    ADD CONSTRAINT pk_object_versions PRIMARY KEY (id);
ALTER TABLE ONLY vedette.objects
    ADD CONSTRAINT pk_objects PRIMARY KEY (id);
ALTER TABLE ONLY vedette.poll_days
    ADD CONSTRAINT pk_poll_days PRIMARY KEY (id);
ALTER TABLE ONLY vedette.poll_runs
    ADD CONSTRAINT pk_poll_runs PRIMARY KEY (id);
ALTER TABLE ONLY vedette.polls
    ADD CONSTRAINT pk_polls PRIMARY KEY (id);
ALTER TABLE ONLY vedette.provider_jobs
    ADD CONSTRAINT pk_provider_jobs PRIMARY KEY (id);
ALTER TABLE ONLY vedette.rests
    ADD CONSTRAINT pk_rests PRIMARY KEY (key);
ALTER TABLE ONLY vedette.rhythms
    ADD CONSTRAINT pk_rhythms PRIMARY KEY (source);
ALTER TABLE ONLY vedette.sessions
    ADD CONSTRAINT pk_sessions PRIMARY KEY (digest);
ALTER TABLE ONLY vedette.spending
    ADD CONSTRAINT pk_spending PRIMARY KEY (id);
ALTER TABLE ONLY vedette.stops
    ADD CONSTRAINT pk_stops PRIMARY KEY (id);
ALTER TABLE ONLY vedette.sweeps
    ADD CONSTRAINT pk_sweeps PRIMARY KEY (name);
ALTER TABLE ONLY vedette.tallies
    ADD CONSTRAINT pk_tallies PRIMARY KEY (id);
ALTER TABLE ONLY vedette.workflow_effects
    ADD CONSTRAINT pk_workflow_effects PRIMARY KEY (id);
ALTER TABLE ONLY vedette.workflow_runs
    ADD CONSTRAINT pk_workflow_runs PRIMARY KEY (id);
ALTER TABLE ONLY vedette.workflow_values
    ADD CONSTRAINT pk_workflow_values PRIMARY KEY (id);
ALTER TABLE ONLY vedette.action_items
    ADD CONSTRAINT uq_action_items_evaluation_id UNIQUE (evaluation_id, destination, briefing);
ALTER TABLE ONLY vedette.actions
    ADD CONSTRAINT uq_actions_dedupe_key UNIQUE (dedupe_key);
ALTER TABLE ONLY vedette.agent_messages
    ADD CONSTRAINT uq_agent_messages_run_id UNIQUE (run_id, step, number);
ALTER TABLE ONLY vedette.agent_notes
    ADD CONSTRAINT uq_agent_notes_watch UNIQUE (watch, workflow, name);
ALTER TABLE ONLY vedette.alarms
    ADD CONSTRAINT uq_alarms_poll_id UNIQUE (poll_id);
ALTER TABLE ONLY vedette.approvals
    ADD CONSTRAINT uq_approvals_key UNIQUE (key);
ALTER TABLE ONLY vedette.boards
    ADD CONSTRAINT uq_boards_board UNIQUE (board);
ALTER TABLE ONLY vedette.conditions
    ADD CONSTRAINT uq_conditions_condition_version UNIQUE (condition_version);
ALTER TABLE ONLY vedette.edition_items
    ADD CONSTRAINT uq_edition_items_evaluation_id UNIQUE (evaluation_id, briefing);
ALTER TABLE ONLY vedette.editions
    ADD CONSTRAINT uq_editions_briefing UNIQUE (briefing, slot_at);
ALTER TABLE ONLY vedette.evaluations
    ADD CONSTRAINT uq_evaluations_object_id UNIQUE (object_id, watch, version, backfill_id);
ALTER TABLE ONLY vedette.events
    ADD CONSTRAINT uq_events_poll_id UNIQUE (poll_id, event_id);
ALTER TABLE ONLY vedette.field_names
    ADD CONSTRAINT uq_field_names_poll_id UNIQUE (poll_id);
ALTER TABLE ONLY vedette.gates
    ADD CONSTRAINT uq_gates_watch UNIQUE (watch);
ALTER TABLE ONLY vedette.object_versions
    ADD CONSTRAINT uq_object_versions_object_id UNIQUE (object_id, version);
ALTER TABLE ONLY vedette.objects
    ADD CONSTRAINT uq_objects_source UNIQUE (source, scope, external_id);
ALTER TABLE ONLY vedette.poll_days
    ADD CONSTRAINT uq_poll_days_poll_id UNIQUE (poll_id, day);
ALTER TABLE ONLY vedette.polls
    ADD CONSTRAINT uq_polls_source UNIQUE (source, scope);
ALTER TABLE ONLY vedette.spending
    ADD CONSTRAINT uq_spending_day UNIQUE (day, watch);
ALTER TABLE ONLY vedette.workflow_effects
    ADD CONSTRAINT uq_workflow_effects_run_id UNIQUE (run_id, step, input_hash);
ALTER TABLE ONLY vedette.workflow_runs
    ADD CONSTRAINT uq_workflow_runs_key UNIQUE (key);
ALTER TABLE ONLY vedette.workflow_values
    ADD CONSTRAINT uq_workflow_values_run_id UNIQUE (run_id, hash);
ALTER TABLE ONLY vedette.vedette_version
    ADD CONSTRAINT vedette_version_pkc PRIMARY KEY (version_num);
CREATE INDEX ix_action_attempts_action ON vedette.action_attempts USING btree (action_id);
CREATE INDEX ix_action_attempts_started ON vedette.action_attempts USING btree (started_at);
CREATE INDEX ix_action_items_action ON vedette.action_items USING btree (action_id);
CREATE INDEX ix_actions_due ON vedette.actions USING btree (destination, watch, rank, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_actions_edition ON vedette.actions USING btree (edition_id) WHERE (edition_id IS NOT NULL);
CREATE INDEX ix_actions_leased ON vedette.actions USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE INDEX ix_actions_retried ON vedette.actions USING btree (id) WHERE ((attempts >= 3) AND (due_at IS NOT NULL));
CREATE INDEX ix_actions_state ON vedette.actions USING btree (state, id);
CREATE INDEX ix_approvals_pending ON vedette.approvals USING btree (id) WHERE (decision IS NULL);
CREATE INDEX ix_approvals_run ON vedette.approvals USING btree (run_id);
CREATE INDEX ix_backfills_request ON vedette.backfills USING btree (request_digest);
CREATE INDEX ix_blocks_base ON vedette.blocks USING btree (base_id) WHERE (base_id IS NOT NULL);
CREATE INDEX ix_board_claims_board ON vedette.board_claims USING btree (board, ended_at);
CREATE INDEX ix_board_claims_due ON vedette.board_claims USING btree (rank, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_board_claims_leased ON vedette.board_claims USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE UNIQUE INDEX ix_board_claims_lock ON vedette.board_claims USING btree (page_id) WHERE (ended_at IS NULL);
CREATE INDEX ix_board_claims_page ON vedette.board_claims USING btree (page_id, id);
CREATE INDEX ix_board_claims_run ON vedette.board_claims USING btree (run_id);
CREATE INDEX ix_boards_due ON vedette.boards USING btree (rank, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_boards_leased ON vedette.boards USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE INDEX ix_checkpoints_latest ON vedette.checkpoints USING btree (run_id) WHERE (state IS NOT NULL);
CREATE INDEX ix_checkpoints_run ON vedette.checkpoints USING btree (run_id, id);
CREATE INDEX ix_edition_items_edition ON vedette.edition_items USING btree (edition_id);
CREATE INDEX ix_editions_closed ON vedette.editions USING btree (closed_at, id);
CREATE INDEX ix_editions_due ON vedette.editions USING btree (rank, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_editions_leased ON vedette.editions USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE UNIQUE INDEX ix_editions_upcoming ON vedette.editions USING btree (briefing) WHERE (closed_at IS NULL);
CREATE INDEX ix_evaluations_alerts ON vedette.evaluations USING btree (status, decided_at, id) WHERE ((status = 'matched'::text) AND (backfill_id = 0));
CREATE INDEX ix_evaluations_backfill ON vedette.evaluations USING btree (backfill_id, status) WHERE (backfill_id > 0);
CREATE INDEX ix_evaluations_drawn ON vedette.evaluations USING btree (watch, condition_version, should_notify, gate_chance) WHERE (gate_chance < (1)::double precision);
CREATE INDEX ix_evaluations_due ON vedette.evaluations USING btree (rank, watch, stage, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_evaluations_held ON vedette.evaluations USING btree (held_until) WHERE (held_until IS NOT NULL);
CREATE INDEX ix_evaluations_hold ON vedette.evaluations USING btree (hold_id, status) WHERE (hold_id IS NOT NULL);
CREATE INDEX ix_evaluations_leased ON vedette.evaluations USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE INDEX ix_evaluations_retried ON vedette.evaluations USING btree (id) WHERE (((attempts + outages) >= 3) AND (due_at IS NOT NULL));
CREATE INDEX ix_evaluations_screened ON vedette.evaluations USING btree (watch, condition_version, id) WHERE ((gate_chance IS NOT NULL) AND (should_notify IS NOT NULL));
CREATE INDEX ix_evaluations_status ON vedette.evaluations USING btree (status, watch, decided_at);
CREATE INDEX ix_evaluations_troubled ON vedette.evaluations USING btree (watch, stage, status) WHERE ((last_error IS NOT NULL) AND (backfill_id = 0));
CREATE INDEX ix_evaluations_unsure ON vedette.evaluations USING btree (status, confidence, id) WHERE ((status = 'unsure'::text) AND (backfill_id = 0));
CREATE INDEX ix_evaluations_version ON vedette.evaluations USING btree (object_id, version);
CREATE INDEX ix_evaluations_waiting ON vedette.evaluations USING btree (watch, due_at, id) WHERE ((status = 'pending'::text) AND (backfill_id = 0));
CREATE INDEX ix_evaluations_watch_alerts ON vedette.evaluations USING btree (status, watch, decided_at, id) WHERE ((status = 'matched'::text) AND (backfill_id = 0));
CREATE INDEX ix_events_handled ON vedette.events USING btree (poll_id, handled_at, id);
CREATE INDEX ix_feedback_object ON vedette.feedback USING btree (object_id, version);
CREATE UNIQUE INDEX ix_feedback_standing ON vedette.feedback USING btree (watch, object_id, version) WHERE (undone_at IS NULL);
CREATE INDEX ix_gate_examples_watch ON vedette.gate_examples USING btree (watch, is_match, id);
CREATE INDEX ix_incidents_open ON vedette.incidents USING btree (subject) WHERE (closed_at IS NULL);
CREATE INDEX ix_llm_calls_evaluation ON vedette.llm_calls USING btree (evaluation_id);
CREATE INDEX ix_llm_calls_job ON vedette.llm_calls USING btree (provider_job_id) WHERE (provider_job_id IS NOT NULL);
CREATE INDEX ix_llm_calls_question ON vedette.llm_calls USING btree (question_hash);
CREATE INDEX ix_llm_calls_run ON vedette.llm_calls USING btree (run_id) WHERE (run_id IS NOT NULL);
CREATE INDEX ix_objects_fingerprint ON vedette.objects USING btree (fingerprint) WHERE (fingerprint IS NOT NULL);
CREATE INDEX ix_objects_missing ON vedette.objects USING btree (source, scope) WHERE (missing_since IS NOT NULL);
CREATE INDEX ix_poll_runs_failed ON vedette.poll_runs USING btree (id) WHERE (error IS NOT NULL);
CREATE INDEX ix_poll_runs_running ON vedette.poll_runs USING btree (poll_id) WHERE (status = 'running'::text);
CREATE INDEX ix_poll_runs_started ON vedette.poll_runs USING btree (poll_id, started_at);
CREATE INDEX ix_polls_due ON vedette.polls USING btree (rank, source, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_polls_leased ON vedette.polls USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE INDEX ix_polls_noted ON vedette.polls USING btree (id) WHERE ((last_error IS NOT NULL) OR (alarm IS NOT NULL) OR (warnings IS NOT NULL));
CREATE INDEX ix_provider_jobs_due ON vedette.provider_jobs USING btree (rank, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_provider_jobs_leased ON vedette.provider_jobs USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE INDEX ix_stops_source ON vedette.stops USING btree (source, scope, ended_at);
CREATE INDEX ix_stops_untold ON vedette.stops USING btree (id) WHERE (told_at IS NULL);
CREATE INDEX ix_stops_watch ON vedette.stops USING btree (watch, ended_at);
CREATE INDEX ix_tallies_subject ON vedette.tallies USING btree (subject, name, part);
CREATE INDEX ix_workflow_effects_action ON vedette.workflow_effects USING btree (action_id);
CREATE INDEX ix_workflow_runs_due ON vedette.workflow_runs USING btree (rank, due_at, id) WHERE (due_at IS NOT NULL);
CREATE INDEX ix_workflow_runs_leased ON vedette.workflow_runs USING btree (lease_token) WHERE (lease_token IS NOT NULL);
CREATE INDEX ix_workflow_runs_object ON vedette.workflow_runs USING btree (object_id, id);
CREATE INDEX ix_workflow_runs_status ON vedette.workflow_runs USING btree (status, workflow);
CREATE TRIGGER tally_calls_delete AFTER DELETE ON vedette.llm_calls REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_calls_delete();
CREATE TRIGGER tally_calls_insert AFTER INSERT ON vedette.llm_calls REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_calls_insert();
CREATE TRIGGER tally_calls_update AFTER UPDATE ON vedette.llm_calls REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT WHEN ((current_setting('vedette.tally_calls_update'::text, true) = 'on'::text)) EXECUTE FUNCTION vedette.tally_calls_update();
CREATE TRIGGER tally_calls_update_switch BEFORE UPDATE OF cost_usd, status, watch ON vedette.llm_calls FOR EACH STATEMENT EXECUTE FUNCTION vedette.tally_calls_update_switch();
CREATE TRIGGER tally_changes_delete AFTER DELETE ON vedette.evaluations REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_changes_delete();
CREATE TRIGGER tally_changes_insert AFTER INSERT ON vedette.evaluations REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_changes_insert();
CREATE TRIGGER tally_changes_update AFTER UPDATE ON vedette.evaluations REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT WHEN ((current_setting('vedette.tally_changes_update'::text, true) = 'on'::text)) EXECUTE FUNCTION vedette.tally_changes_update();
CREATE TRIGGER tally_changes_update_switch BEFORE UPDATE OF backfill_id, status, unread_parts, watch ON vedette.evaluations FOR EACH STATEMENT EXECUTE FUNCTION vedette.tally_changes_update_switch();
CREATE TRIGGER tally_objects_delete AFTER DELETE ON vedette.objects REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_objects_delete();
CREATE TRIGGER tally_objects_insert AFTER INSERT ON vedette.objects REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_objects_insert();
CREATE TRIGGER tally_objects_update AFTER UPDATE ON vedette.objects REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT WHEN ((current_setting('vedette.tally_objects_update'::text, true) = 'on'::text)) EXECUTE FUNCTION vedette.tally_objects_update();
CREATE TRIGGER tally_objects_update_switch BEFORE UPDATE OF deleted_at, scope, source ON vedette.objects FOR EACH STATEMENT EXECUTE FUNCTION vedette.tally_objects_update_switch();
CREATE TRIGGER tally_runs_delete AFTER DELETE ON vedette.workflow_runs REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_runs_delete();
CREATE TRIGGER tally_runs_insert AFTER INSERT ON vedette.workflow_runs REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_runs_insert();
CREATE TRIGGER tally_runs_update AFTER UPDATE ON vedette.workflow_runs REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT WHEN ((current_setting('vedette.tally_runs_update'::text, true) = 'on'::text)) EXECUTE FUNCTION vedette.tally_runs_update();
CREATE TRIGGER tally_runs_update_switch BEFORE UPDATE OF status, workflow ON vedette.workflow_runs FOR EACH STATEMENT EXECUTE FUNCTION vedette.tally_runs_update_switch();
CREATE TRIGGER tally_screened_delete AFTER DELETE ON vedette.evaluations REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_screened_delete();
CREATE TRIGGER tally_screened_insert AFTER INSERT ON vedette.evaluations REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_screened_insert();
CREATE TRIGGER tally_screened_update AFTER UPDATE ON vedette.evaluations REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT WHEN ((current_setting('vedette.tally_screened_update'::text, true) = 'on'::text)) EXECUTE FUNCTION vedette.tally_screened_update();
CREATE TRIGGER tally_screened_update_switch BEFORE UPDATE OF backfill_id, condition_version, gate_chance, should_notify, stage, watch ON vedette.evaluations FOR EACH STATEMENT EXECUTE FUNCTION vedette.tally_screened_update_switch();
CREATE TRIGGER tally_sends_delete AFTER DELETE ON vedette.actions REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_sends_delete();
CREATE TRIGGER tally_sends_insert AFTER INSERT ON vedette.actions REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT WHEN (true) EXECUTE FUNCTION vedette.tally_sends_insert();
CREATE TRIGGER tally_sends_update AFTER UPDATE ON vedette.actions REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT WHEN ((current_setting('vedette.tally_sends_update'::text, true) = 'on'::text)) EXECUTE FUNCTION vedette.tally_sends_update();
CREATE TRIGGER tally_sends_update_switch BEFORE UPDATE OF destination, state ON vedette.actions FOR EACH STATEMENT EXECUTE FUNCTION vedette.tally_sends_update_switch();
ALTER TABLE ONLY vedette.absorbed
    ADD CONSTRAINT fk_absorbed_poll_id FOREIGN KEY (poll_id) REFERENCES vedette.polls(id);
ALTER TABLE ONLY vedette.action_attempts
    ADD CONSTRAINT fk_action_attempts_action_id FOREIGN KEY (action_id) REFERENCES vedette.actions(id);
ALTER TABLE ONLY vedette.action_items
    ADD CONSTRAINT fk_action_items_action_id FOREIGN KEY (action_id) REFERENCES vedette.actions(id);
ALTER TABLE ONLY vedette.action_items
    ADD CONSTRAINT fk_action_items_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES vedette.evaluations(id);
ALTER TABLE ONLY vedette.actions
    ADD CONSTRAINT fk_actions_edition_id FOREIGN KEY (edition_id) REFERENCES vedette.editions(id);
ALTER TABLE ONLY vedette.agent_messages
    ADD CONSTRAINT fk_agent_messages_run_id FOREIGN KEY (run_id) REFERENCES vedette.workflow_runs(id);
ALTER TABLE ONLY vedette.alarms
    ADD CONSTRAINT fk_alarms_poll_id FOREIGN KEY (poll_id) REFERENCES vedette.polls(id);
ALTER TABLE ONLY vedette.alert_reads
    ADD CONSTRAINT fk_alert_reads_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES vedette.evaluations(id);
ALTER TABLE ONLY vedette.approvals
    ADD CONSTRAINT fk_approvals_run_id FOREIGN KEY (run_id) REFERENCES vedette.workflow_runs(id);
ALTER TABLE ONLY vedette.board_claims
    ADD CONSTRAINT fk_board_claims_run_id FOREIGN KEY (run_id) REFERENCES vedette.workflow_runs(id);
ALTER TABLE ONLY vedette.checkpoints
    ADD CONSTRAINT fk_checkpoints_run_id FOREIGN KEY (run_id) REFERENCES vedette.workflow_runs(id);
ALTER TABLE ONLY vedette.edition_items
    ADD CONSTRAINT fk_edition_items_edition_id FOREIGN KEY (edition_id) REFERENCES vedette.editions(id);
ALTER TABLE ONLY vedette.edition_items
    ADD CONSTRAINT fk_edition_items_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES vedette.evaluations(id);
ALTER TABLE ONLY vedette.evaluations
    ADD CONSTRAINT fk_evaluations_object_id FOREIGN KEY (object_id) REFERENCES vedette.objects(id);
ALTER TABLE ONLY vedette.events
    ADD CONSTRAINT fk_events_poll_id FOREIGN KEY (poll_id) REFERENCES vedette.polls(id);
ALTER TABLE ONLY vedette.feedback
    ADD CONSTRAINT fk_feedback_object_id FOREIGN KEY (object_id) REFERENCES vedette.objects(id);
ALTER TABLE ONLY vedette.field_names
    ADD CONSTRAINT fk_field_names_poll_id FOREIGN KEY (poll_id) REFERENCES vedette.polls(id);
ALTER TABLE ONLY vedette.holds
    ADD CONSTRAINT fk_holds_poll_id FOREIGN KEY (poll_id) REFERENCES vedette.polls(id);
ALTER TABLE ONLY vedette.llm_calls
    ADD CONSTRAINT fk_llm_calls_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES vedette.evaluations(id);
ALTER TABLE ONLY vedette.object_versions
    ADD CONSTRAINT fk_object_versions_object_id FOREIGN KEY (object_id) REFERENCES vedette.objects(id);
ALTER TABLE ONLY vedette.poll_days
    ADD CONSTRAINT fk_poll_days_poll_id FOREIGN KEY (poll_id) REFERENCES vedette.polls(id);
ALTER TABLE ONLY vedette.poll_runs
    ADD CONSTRAINT fk_poll_runs_poll_id FOREIGN KEY (poll_id) REFERENCES vedette.polls(id);
ALTER TABLE ONLY vedette.workflow_effects
    ADD CONSTRAINT fk_workflow_effects_action_id FOREIGN KEY (action_id) REFERENCES vedette.actions(id);
ALTER TABLE ONLY vedette.workflow_effects
    ADD CONSTRAINT fk_workflow_effects_run_id FOREIGN KEY (run_id) REFERENCES vedette.workflow_runs(id);
ALTER TABLE ONLY vedette.workflow_runs
    ADD CONSTRAINT fk_workflow_runs_evaluation_id FOREIGN KEY (evaluation_id) REFERENCES vedette.evaluations(id);
ALTER TABLE ONLY vedette.workflow_runs
    ADD CONSTRAINT fk_workflow_runs_object_id FOREIGN KEY (object_id) REFERENCES vedette.objects(id);
ALTER TABLE ONLY vedette.workflow_runs
    ADD CONSTRAINT fk_workflow_runs_waits_for FOREIGN KEY (waits_for) REFERENCES vedette.actions(id);
ALTER TABLE ONLY vedette.workflow_values
    ADD CONSTRAINT fk_workflow_values_run_id FOREIGN KEY (run_id) REFERENCES vedette.workflow_runs(id);
