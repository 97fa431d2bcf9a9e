BEGIN TRANSACTION;
CREATE TABLE action_attempts (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	action_id INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	outcome TEXT, 
	detail TEXT, 
	CONSTRAINT pk_action_attempts PRIMARY KEY (id), 
	CONSTRAINT fk_action_attempts_action_id FOREIGN KEY(action_id) REFERENCES actions (id)
);
CREATE TABLE action_items (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	evaluation_id INTEGER NOT NULL, 
	destination TEXT NOT NULL, 
	action_id INTEGER NOT NULL, 
	briefing TEXT NOT NULL, 
	CONSTRAINT pk_action_items PRIMARY KEY (id), 
	CONSTRAINT fk_action_items_action_id FOREIGN KEY(action_id) REFERENCES actions (id), 
	CONSTRAINT fk_action_items_evaluation_id FOREIGN KEY(evaluation_id) REFERENCES evaluations (id), 
	CONSTRAINT uq_action_items_evaluation_id UNIQUE (evaluation_id, destination, briefing)
);
CREATE TABLE actions (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	dedupe_key TEXT NOT NULL, 
	destination TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	edition_id INTEGER, 
	payload JSON NOT NULL, 
	erased TEXT, 
	state TEXT NOT NULL, 
	progress JSON, 
	receipt TEXT, 
	created_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_actions PRIMARY KEY (id), 
	CONSTRAINT fk_actions_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id), 
	CONSTRAINT uq_actions_dedupe_key UNIQUE (dedupe_key)
);
CREATE TABLE activity (
	id INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	name TEXT NOT NULL, 
	counts JSON NOT NULL, 
	finished_at DATETIME NOT NULL, 
	in_dagster BOOLEAN NOT NULL, 
	in_marts BOOLEAN NOT NULL, 
	CONSTRAINT pk_activity PRIMARY KEY (id)
);
INSERT INTO "activity" VALUES(1,'config','','{}','2026-12-29 07:11:35.194023',1,0);
INSERT INTO "activity" VALUES(2,'mirror','row','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(3,'mirror','feed_token','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(4,'mirror','feed_pass','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(5,'mirror','feed_jwt','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(6,'mirror','feed_var','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(7,'mirror','page_token','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(8,'mirror','page_pass','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(9,'mirror','page_jwt','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(10,'mirror','page_var','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(11,'mirror','list_token','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(12,'mirror','list_pass','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(13,'mirror','list_jwt','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(14,'mirror','list_var','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(15,'mirror','object_token','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(16,'mirror','object_pass','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(17,'mirror','object_jwt','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(18,'mirror','object_var','{"checked":1,"baseline":1,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(19,'mirror','pair','{"checked":6,"baseline":6,"polls":2,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(20,'mirror','rest_url','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(21,'mirror','rest_params','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(22,'mirror','renumbered','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(23,'mirror','ahead','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(24,'mirror','removed','{"checked":3,"baseline":3,"polls":1,"failed_polls":0,"skipped_rows":0,"missed_events":0}','2026-12-29 07:11:40.096950',0,0);
INSERT INTO "activity" VALUES(25,'config','','{}','2026-12-29 07:11:40.690702',1,0);
CREATE TABLE agent_messages (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	hash TEXT NOT NULL, 
	CONSTRAINT pk_agent_messages PRIMARY KEY (id), 
	CONSTRAINT fk_agent_messages_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id), 
	CONSTRAINT uq_agent_messages_run_id UNIQUE (run_id, step, number)
);
CREATE TABLE agent_notes (
	id INTEGER NOT NULL, 
	watch TEXT NOT NULL, 
	workflow TEXT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	run TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	CONSTRAINT pk_agent_notes PRIMARY KEY (id), 
	CONSTRAINT uq_agent_notes_watch UNIQUE (watch, workflow, name)
);
CREATE TABLE alert_reads (
	evaluation_id INTEGER NOT NULL, 
	reader TEXT NOT NULL, 
	CONSTRAINT pk_alert_reads PRIMARY KEY (evaluation_id, reader), 
	CONSTRAINT fk_alert_reads_evaluation_id FOREIGN KEY(evaluation_id) REFERENCES evaluations (id)
);
CREATE TABLE approvals (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	"key" TEXT NOT NULL, 
	run_id INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	request JSON NOT NULL, 
	on_timeout TEXT NOT NULL, 
	requested_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	decision TEXT, 
	decided_by TEXT, 
	decided_at DATETIME, 
	comment TEXT, 
	edited_value JSON, 
	CONSTRAINT pk_approvals PRIMARY KEY (id), 
	CONSTRAINT fk_approvals_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id), 
	CONSTRAINT uq_approvals_key UNIQUE ("key")
);
CREATE TABLE backfills (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	watch TEXT NOT NULL, 
	request_digest TEXT NOT NULL, 
	first_day TEXT, 
	last_day TEXT, 
	rule TEXT, 
	brief JSON, 
	condition_version TEXT NOT NULL, 
	model TEXT, 
	is_batch BOOLEAN NOT NULL, 
	batch_size INTEGER, 
	created_at DATETIME NOT NULL, 
	queued_at DATETIME, 
	cancelled_at DATETIME, 
	CONSTRAINT pk_backfills PRIMARY KEY (id)
);
CREATE TABLE board_claims (
	id INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	data_source TEXT NOT NULL, 
	page_id TEXT NOT NULL, 
	label TEXT NOT NULL, 
	state TEXT NOT NULL, 
	look_at DATETIME NOT NULL, 
	listed_hash TEXT, 
	content_hash TEXT, 
	result_hash TEXT, 
	run_key TEXT, 
	run_id INTEGER, 
	failures INTEGER NOT NULL, 
	claimed_by TEXT, 
	claimed_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	outcome TEXT, 
	reason TEXT, 
	retry_at DATETIME, 
	ended_at DATETIME, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_board_claims PRIMARY KEY (id), 
	CONSTRAINT fk_board_claims_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id)
);
CREATE TABLE boards (
	id INTEGER NOT NULL, 
	board TEXT NOT NULL, 
	look_at DATETIME NOT NULL, 
	listed_at DATETIME, 
	has_more BOOLEAN NOT NULL, 
	layout JSON, 
	layout_read_at DATETIME, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_boards PRIMARY KEY (id), 
	CONSTRAINT uq_boards_board UNIQUE (board)
);
CREATE TABLE checkpoints (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	step TEXT, 
	reason TEXT NOT NULL, 
	state JSON, 
	size INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_checkpoints PRIMARY KEY (id), 
	CONSTRAINT fk_checkpoints_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id)
);
CREATE TABLE clock_readings (
	id INTEGER NOT NULL, 
	latest DATETIME NOT NULL, 
	CONSTRAINT pk_clock_readings PRIMARY KEY (id)
);
INSERT INTO "clock_readings" VALUES(1,'2026-12-29 07:11:40.903524');
CREATE TABLE counters (
	name TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	slot INTEGER NOT NULL, 
	value FLOAT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (name, labels, slot)
);
INSERT INTO "counters" VALUES('tasks_claimed','{"kind":"polls"}',0,24.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"row"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"row"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"row"}',0,0.772725);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"1","name":"row"}',0,1.0);
INSERT INTO "counters" VALUES('tasks_completed','{"kind":"polls"}',0,24.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"feed_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"feed_token"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"feed_token"}',0,0.035557);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"feed_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"feed_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"feed_pass"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"feed_pass"}',0,0.029988);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"feed_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"feed_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"feed_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"feed_jwt"}',0,0.067946);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"feed_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"feed_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"feed_var"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"feed_var"}',0,0.065786);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"feed_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"page_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"page_token"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"page_token"}',0,0.070919);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"page_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"page_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"page_pass"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"page_pass"}',0,0.038444);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"page_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"page_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"page_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"page_jwt"}',0,0.051169);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"page_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"page_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"page_var"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"page_var"}',0,0.039753);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"page_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"list_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"list_token"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"list_token"}',0,0.078796);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"list_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"list_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"list_pass"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"list_pass"}',0,0.201817);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.5","name":"list_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"list_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"list_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"list_jwt"}',0,0.093071);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"list_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"list_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"list_var"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"list_var"}',0,0.069863);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"list_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"object_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"object_token"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"object_token"}',0,0.070334);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"object_token"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"object_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"object_pass"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"object_pass"}',0,0.05979);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"object_pass"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"object_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"object_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"object_jwt"}',0,0.053414);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"object_jwt"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"object_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"object_var"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"object_var"}',0,0.052956);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"object_var"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"pair"}',0,2.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"pair"}',0,2.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"pair"}',0,0.066269);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"pair"}',0,2.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"rest_url"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"rest_url"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"rest_url"}',0,0.029619);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"rest_url"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"rest_params"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"rest_params"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"rest_params"}',0,0.040667);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"rest_params"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"renumbered"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"renumbered"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"renumbered"}',0,0.057504);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"renumbered"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"ahead"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"ahead"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"ahead"}',0,0.035701);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"ahead"}',0,1.0);
INSERT INTO "counters" VALUES('polls_started','{"source":"removed"}',0,1.0);
INSERT INTO "counters" VALUES('polls_succeeded','{"source":"removed"}',0,1.0);
INSERT INTO "counters" VALUES('run_seconds','{"kind":"poll","name":"removed"}',0,0.035761);
INSERT INTO "counters" VALUES('runs_in_bucket','{"kind":"poll","le":"0.1","name":"removed"}',0,1.0);
CREATE TABLE edition_items (
	id INTEGER NOT NULL, 
	briefing TEXT NOT NULL, 
	evaluation_id INTEGER NOT NULL, 
	edition_id INTEGER NOT NULL, 
	story INTEGER, 
	statement TEXT, 
	CONSTRAINT pk_edition_items PRIMARY KEY (id), 
	CONSTRAINT fk_edition_items_edition_id FOREIGN KEY(edition_id) REFERENCES editions (id), 
	CONSTRAINT fk_edition_items_evaluation_id FOREIGN KEY(evaluation_id) REFERENCES evaluations (id), 
	CONSTRAINT uq_edition_items_evaluation_id UNIQUE (evaluation_id, briefing)
);
CREATE TABLE editions (
	id INTEGER NOT NULL, 
	briefing TEXT NOT NULL, 
	slot_at DATETIME, 
	schedule TEXT, 
	waits_until DATETIME, 
	closed_at DATETIME, 
	written_at DATETIME, 
	call_ids JSON, 
	health JSON, 
	model_error TEXT, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_editions PRIMARY KEY (id), 
	CONSTRAINT uq_editions_briefing UNIQUE (briefing, slot_at)
);
CREATE TABLE evaluations (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	watch TEXT NOT NULL, 
	object_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	backfill_id INTEGER NOT NULL, 
	change TEXT NOT NULL, 
	status TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	condition_version TEXT, 
	should_notify BOOLEAN, 
	urgency TEXT, 
	reason TEXT, 
	confidence FLOAT, 
	evidence TEXT, 
	extracted JSON, 
	call_ids JSON, 
	unread_parts INTEGER, 
	gate_score FLOAT, 
	gate_chance FLOAT, 
	outages INTEGER NOT NULL, 
	provider_job_id INTEGER, 
	created_at DATETIME NOT NULL, 
	decided_at DATETIME, 
	held_until DATETIME, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_evaluations PRIMARY KEY (id), 
	CONSTRAINT fk_evaluations_object_id FOREIGN KEY(object_id) REFERENCES objects (id), 
	CONSTRAINT uq_evaluations_object_id UNIQUE (object_id, watch, version, backfill_id)
);
CREATE TABLE events (
	id INTEGER NOT NULL, 
	poll_id INTEGER NOT NULL, 
	event_id TEXT NOT NULL, 
	payload JSON, 
	received_at DATETIME NOT NULL, 
	handled_at DATETIME, 
	error TEXT, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_poll_id FOREIGN KEY(poll_id) REFERENCES polls (id), 
	CONSTRAINT uq_events_poll_id UNIQUE (poll_id, event_id)
);
CREATE TABLE feedback (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	watch TEXT NOT NULL, 
	object_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	mark TEXT NOT NULL, 
	should_notify BOOLEAN NOT NULL, 
	excerpt TEXT NOT NULL, 
	example TEXT, 
	note TEXT, 
	marked_by TEXT NOT NULL, 
	marked_at DATETIME NOT NULL, 
	undone_by TEXT, 
	undone_at DATETIME, 
	CONSTRAINT pk_feedback PRIMARY KEY (id), 
	CONSTRAINT fk_feedback_object_id FOREIGN KEY(object_id) REFERENCES objects (id)
);
CREATE TABLE gate_examples (
	id INTEGER NOT NULL, 
	watch TEXT NOT NULL, 
	object_id INTEGER NOT NULL, 
	era INTEGER NOT NULL, 
	is_match BOOLEAN NOT NULL, 
	chance FLOAT NOT NULL, 
	features BLOB NOT NULL, 
	CONSTRAINT pk_gate_examples PRIMARY KEY (id)
);
CREATE TABLE gates (
	id INTEGER NOT NULL, 
	watch TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	setting TEXT NOT NULL, 
	recall FLOAT NOT NULL, 
	opened_by TEXT NOT NULL, 
	progress JSON NOT NULL, 
	skips INTEGER NOT NULL, 
	threshold JSON, 
	fit_id TEXT, 
	classifier BLOB, 
	embedder_error TEXT, 
	CONSTRAINT pk_gates PRIMARY KEY (id), 
	CONSTRAINT uq_gates_watch UNIQUE (watch)
);
CREATE TABLE incidents (
	id INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	label TEXT NOT NULL, 
	message TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	closed_at DATETIME, 
	CONSTRAINT pk_incidents PRIMARY KEY (id)
);
CREATE TABLE installation (
	id INTEGER NOT NULL, 
	database_id TEXT NOT NULL, 
	config_digest TEXT, 
	config_applied_at DATETIME, 
	CONSTRAINT pk_installation PRIMARY KEY (id)
);
INSERT INTO "installation" VALUES(1,'836e7269ee1a45988a080932e96d21d7','1eb428d4741a1e9ef808a90beb2d897fae0480065bed070dd24a5bc965cd7474','2026-12-29 07:11:40.690702');
CREATE TABLE interventions (
	id INTEGER NOT NULL, 
	made_by TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT pk_interventions PRIMARY KEY (id)
);
CREATE TABLE llm_calls (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	question_hash TEXT NOT NULL, 
	watch TEXT, 
	briefing TEXT, 
	evaluation_id INTEGER, 
	lease_token TEXT, 
	provider_job_id INTEGER, 
	run_id INTEGER, 
	step TEXT, 
	background_id TEXT, 
	model TEXT NOT NULL, 
	prompt_version TEXT NOT NULL, 
	messages JSON NOT NULL, 
	erased TEXT, 
	status TEXT NOT NULL, 
	output TEXT, 
	verdict JSON, 
	error TEXT, 
	input_tokens INTEGER, 
	output_tokens INTEGER, 
	cost_usd FLOAT, 
	reserved_day TEXT, 
	reserved_usd FLOAT, 
	latency_ms INTEGER, 
	started_at DATETIME NOT NULL, 
	CONSTRAINT pk_llm_calls PRIMARY KEY (id), 
	CONSTRAINT fk_llm_calls_evaluation_id FOREIGN KEY(evaluation_id) REFERENCES evaluations (id)
);
CREATE TABLE object_versions (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	object_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	change TEXT NOT NULL, 
	silent TEXT, 
	title TEXT NOT NULL, 
	body TEXT NOT NULL, 
	url TEXT NOT NULL, 
	fields JSON NOT NULL, 
	unhashed JSON NOT NULL, 
	content_hash TEXT NOT NULL, 
	raw JSON, 
	external_updated_at DATETIME, 
	seen_at DATETIME NOT NULL, 
	poll_run_id INTEGER NOT NULL, 
	erased TEXT, 
	CONSTRAINT pk_object_versions PRIMARY KEY (id), 
	CONSTRAINT fk_object_versions_object_id FOREIGN KEY(object_id) REFERENCES objects (id), 
	CONSTRAINT uq_object_versions_object_id UNIQUE (object_id, version)
);
INSERT INTO "object_versions" VALUES(1,NULL,1,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wr','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','41b8353dbe3faa60d0ad4a184b83de2facc1266af402fd634ef6b872023a262f','{"link":"http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wr","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:37.933905',1,NULL);
INSERT INTO "object_versions" VALUES(2,NULL,2,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wr','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','37ec7efcde3d9974cce2b562aac72e94ed23b950e5277ecad53e0e48abd3666d','{"link":"http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wr","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:37.933905',1,NULL);
INSERT INTO "object_versions" VALUES(3,NULL,3,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wr','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','415b2b1840478b4b9fbec9250c616d680990cf292b3ffbb7dee003aa06cd47f8','{"link":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wr","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:37.933905',1,NULL);
INSERT INTO "object_versions" VALUES(4,NULL,4,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','584897433897ddee084aed9c2f8c0c782ceaa8bc4b36c6bf203aeefceb510931','{"link":"http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wfeedt&lang=en","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:38.037091',2,NULL);
INSERT INTO "object_versions" VALUES(5,NULL,5,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','fc169a43b000a30a27be836db02597c7a74c837211b81976b569ecd79378f9d5','{"link":"http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wfeedt&lang=en","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:38.037091',2,NULL);
INSERT INTO "object_versions" VALUES(6,NULL,6,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','34a4d05874536409809d10a29d915d93dc9a9b183940b598d24adb42808ff14d','{"link":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wfeedt&lang=en","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:38.037091',2,NULL);
INSERT INTO "object_versions" VALUES(7,NULL,7,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','b86d46a28d20c377ae728743bccf057e113f40fc6732e8e1fa56a4d362772921','{"link":"http://shop.test/read/3?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:38.082683',3,NULL);
INSERT INTO "object_versions" VALUES(8,NULL,8,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','e31f59decdb1261435ec9b16a4f6e7d948dc5b159aca83949b8e8eb077307ee5','{"link":"http://shop.test/read/2?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:38.082683',3,NULL);
INSERT INTO "object_versions" VALUES(9,NULL,9,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','5cb4e6ec78fefa4ffe83c3d004f15c04271687ab2b185532cfd087bfe8e0c0e0','{"link":"http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:38.082683',3,NULL);
INSERT INTO "object_versions" VALUES(10,NULL,10,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','66f58a304efe413cca6058e7c8be9121e76ccd1822e318515c13c9c7ebde58fa','{"link":"http://shop.test/read/3?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:38.160043',4,NULL);
INSERT INTO "object_versions" VALUES(11,NULL,11,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','de18342142a035a31a15d71a0f5791935dd2cfbd10c73de9c395067048ab35de','{"link":"http://shop.test/read/2?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:38.160043',4,NULL);
INSERT INTO "object_versions" VALUES(12,NULL,12,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','666699b62573607b63e6eee8566135cd80eb1f48dea8a0757554b67f7ea0c7b8','{"link":"http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:38.160043',4,NULL);
INSERT INTO "object_versions" VALUES(13,NULL,13,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wv&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','0e71ad651a5a6f8e807bf1b790cc4ce3bbc67535bf89ba518416c49770015f3d','{"link":"http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wv&lang=en","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:38.247935',5,NULL);
INSERT INTO "object_versions" VALUES(14,NULL,14,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wv&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','43392fabff662d5bf6fafdced3410124ac7f495dccd0273cce99dfd24102df88','{"link":"http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wv&lang=en","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:38.247935',5,NULL);
INSERT INTO "object_versions" VALUES(15,NULL,15,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wv&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','1584ea9ccd2d9052e6d8310f757935728d9283f0e579827c1277af56c68fcba4','{"link":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wv&lang=en","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:38.247935',5,NULL);
INSERT INTO "object_versions" VALUES(16,NULL,16,1,'created','baseline','','Version 3','http://shop.test/page?token=***44c31a','{}','{}','95a87ccd03c93f7e4edb707ca9c034c9a8d2b429354bd9cf5f8768af64770cef',NULL,NULL,'2026-12-29 07:11:38.408338',6,NULL);
INSERT INTO "object_versions" VALUES(17,NULL,17,1,'created','baseline','','Version 3','http://shop.test/page?pass=Pl4ntfirst9z8y7x6wpagep','{}','{}','4fac2c85cc9b705d31df7940382f59920ea1f8bbc6744084adb6da8a56d19c62',NULL,NULL,'2026-12-29 07:11:38.476668',7,NULL);
INSERT INTO "object_versions" VALUES(18,NULL,18,1,'created','baseline','','Version 3','http://shop.test/page?jwt=Pl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpage','{}','{}','bb961f88348f573fc310501246549d38d3c57cb217745ca73e5964eaa09a6e1b',NULL,NULL,'2026-12-29 07:11:38.563456',8,NULL);
INSERT INTO "object_versions" VALUES(19,NULL,19,1,'created','baseline','','Version 3','http://shop.test/page?token=${T}','{}','{}','fa0ccc47c8679f543f9545cffe6e8968f43c0aa5bc67ff5cbec9e64438b79c34',NULL,NULL,'2026-12-29 07:11:38.633927',9,NULL);
INSERT INTO "object_versions" VALUES(20,NULL,20,1,'created','baseline','No. 3','No. 3','http://shop.test/read/3?token=***e29b5d','{}','{}','ee61472c9eec54ffcf929cf0e5fcade3438702615a07f8f105560355c864f48c',NULL,NULL,'2026-12-29 07:11:38.746497',10,NULL);
INSERT INTO "object_versions" VALUES(21,NULL,21,1,'created','baseline','No. 2','No. 2','http://shop.test/read/2?token=***e29b5d','{}','{}','b9f4483d0663945c3e6c14a0cef475117d0265f652d31167741bab469ad3728f',NULL,NULL,'2026-12-29 07:11:38.746497',10,NULL);
INSERT INTO "object_versions" VALUES(22,NULL,22,1,'created','baseline','No. 1','No. 1','http://shop.test/read/1?token=***e29b5d','{}','{}','4f63b2e631144ceede32322839c27ef59db0fa6a99710909cb803fd53297c56d',NULL,NULL,'2026-12-29 07:11:38.746497',10,NULL);
INSERT INTO "object_versions" VALUES(23,NULL,23,1,'created','baseline','No. 3','No. 3','http://shop.test/read/3?pass=Pl4ntfirst9z8y7x6wlistp','{}','{}','f68c9ed244dc2937aa799769e11d17bdff7df3e47ac17b56b5ee0f9eb00b1dfa',NULL,NULL,'2026-12-29 07:11:38.973950',11,NULL);
INSERT INTO "object_versions" VALUES(24,NULL,24,1,'created','baseline','No. 2','No. 2','http://shop.test/read/2?pass=Pl4ntfirst9z8y7x6wlistp','{}','{}','e8952b43334403626d68bab33af75aabb46df967b0399b4ec0c63eee829d1c8e',NULL,NULL,'2026-12-29 07:11:38.973950',11,NULL);
INSERT INTO "object_versions" VALUES(25,NULL,25,1,'created','baseline','No. 1','No. 1','http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wlistp','{}','{}','0b29d370c8803350b336b21173ddf13a26a189abd538e327b43813273eddb053',NULL,NULL,'2026-12-29 07:11:38.973950',11,NULL);
INSERT INTO "object_versions" VALUES(26,NULL,26,1,'created','baseline','No. 3','No. 3','http://shop.test/read/3?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlist','{}','{}','2e1807edbc1ba39475381683ead180b34671de96f6b401e9711bd37da7d8159f',NULL,NULL,'2026-12-29 07:11:39.081561',12,NULL);
INSERT INTO "object_versions" VALUES(27,NULL,27,1,'created','baseline','No. 2','No. 2','http://shop.test/read/2?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlist','{}','{}','51043603ae1961697f0cec4241feeec44027a2e4ea9ae651c12f181a844cb16e',NULL,NULL,'2026-12-29 07:11:39.081561',12,NULL);
INSERT INTO "object_versions" VALUES(28,NULL,28,1,'created','baseline','No. 1','No. 1','http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlist','{}','{}','d3cf80682e510cefd7b74f710ec5be275f3a07f71d3c0acb076a030c17314038',NULL,NULL,'2026-12-29 07:11:39.081561',12,NULL);
INSERT INTO "object_versions" VALUES(29,NULL,29,1,'created','baseline','No. 3','No. 3','http://shop.test/read/3?token=${T}','{}','{}','e64324d0adf6c913faad835e50c26b748291caa068a478c5cb5e46ab0bf5b0e7',NULL,NULL,'2026-12-29 07:11:39.202016',13,NULL);
INSERT INTO "object_versions" VALUES(30,NULL,30,1,'created','baseline','No. 2','No. 2','http://shop.test/read/2?token=${T}','{}','{}','e19ada76dd87801b53f4c971723f78f43e9f1a0dfdd114ccb442de6b67274c7d',NULL,NULL,'2026-12-29 07:11:39.202016',13,NULL);
INSERT INTO "object_versions" VALUES(31,NULL,31,1,'created','baseline','No. 1','No. 1','http://shop.test/read/1?token=${T}','{}','{}','18f8b47df7d480def361d2a9562b0e7dde672e07aa5bc407e82b3c53f0bc9a83',NULL,NULL,'2026-12-29 07:11:39.202016',13,NULL);
INSERT INTO "object_versions" VALUES(32,NULL,32,1,'created','baseline','','','','{"self":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wobjectt","version":3}','{}','9b261fe3c0b956b3b650a30049734166ab4933d2c36a4e9a30b5932efc6dc2b6','{"version":3,"self":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wobjectt"}',NULL,'2026-12-29 07:11:39.375583',14,NULL);
INSERT INTO "object_versions" VALUES(33,NULL,33,1,'created','baseline','','','','{"self":"http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wobjectp","version":3}','{}','790ff86e9c84c8b432e20279fb692131cb184d7600bb9f1d35ccf8c1cb3d40a9','{"version":3,"self":"http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wobjectp"}',NULL,'2026-12-29 07:11:39.489306',15,NULL);
INSERT INTO "object_versions" VALUES(34,NULL,34,1,'created','baseline','','','','{"self":"http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobject","version":3}','{}','e238b07be1b193ab0cba52485ea72aa71789d18e01dc190240b0047ee8a3dd97','{"version":3,"self":"http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobject"}',NULL,'2026-12-29 07:11:39.568067',16,NULL);
INSERT INTO "object_versions" VALUES(35,NULL,35,1,'created','baseline','','','','{"self":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wv","version":3}','{}','75514c65fbf7f0dd302fe9e7eb436c7022b4bdf7bff797fc71af8626c15c7643','{"version":3,"self":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wv"}',NULL,'2026-12-29 07:11:39.664503',17,NULL);
INSERT INTO "object_versions" VALUES(36,NULL,36,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wa','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','817d1135fc47ee6dddaac4ca8fa0d0eb936f116c0963e7ee35f75d699f2b94a4','{"link":"http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wa","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:39.738573',18,NULL);
INSERT INTO "object_versions" VALUES(37,NULL,37,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wa','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','cfa9b50a81e2115bd757974232ed4b74c15304b55e94c4c89eb2b45d1cc8425f','{"link":"http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wa","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:39.738573',18,NULL);
INSERT INTO "object_versions" VALUES(38,NULL,38,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wa','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','3699f2d083d50b4a786f9cfea770149438334a97db14d0bbfaec1d168870dc53','{"link":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wa","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:39.738573',18,NULL);
INSERT INTO "object_versions" VALUES(39,NULL,39,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wb','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','3890e3985f4e2dc1033170aaf1dba4e651b207753650238bb8dc5aa1c20ede46','{"link":"http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wb","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:39.788373',19,NULL);
INSERT INTO "object_versions" VALUES(40,NULL,40,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wb','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','e4be948c515ef2722c01fcf6ebe28a48c34f4b151da78dd6e9708175ade7f487','{"link":"http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wb","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:39.788373',19,NULL);
INSERT INTO "object_versions" VALUES(41,NULL,41,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wb','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','9ba7a30c89ef1f5faf5c615698bc6b593409a9ebb9af32b6e23e10aa8832365a','{"link":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wb","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:39.788373',19,NULL);
INSERT INTO "object_versions" VALUES(42,NULL,42,1,'created','baseline','','','http://shop.test/read/3?api_key=Pl4ntfirst9z8y7x6wu','{}','{}','66bc2e42fad782d7e7726f7f57ae920a0636d4129f569a9cfa787863eb883f57','{"id":3,"url":"http://shop.test/read/3?api_key=Pl4ntfirst9z8y7x6wu"}',NULL,'2026-12-29 07:11:39.829257',20,NULL);
INSERT INTO "object_versions" VALUES(43,NULL,43,1,'created','baseline','','','http://shop.test/read/2?api_key=Pl4ntfirst9z8y7x6wu','{}','{}','4ed7901ec28294b4a357dc53b5a42f0d3ff28a821b41358a145ba01aedbf32db','{"id":2,"url":"http://shop.test/read/2?api_key=Pl4ntfirst9z8y7x6wu"}',NULL,'2026-12-29 07:11:39.829257',20,NULL);
INSERT INTO "object_versions" VALUES(44,NULL,44,1,'created','baseline','','','http://shop.test/read/1?api_key=Pl4ntfirst9z8y7x6wu','{}','{}','9c4f69108caecd7569828137475309fbf3f2689393ebd1c04e9137e0c186eead','{"id":1,"url":"http://shop.test/read/1?api_key=Pl4ntfirst9z8y7x6wu"}',NULL,'2026-12-29 07:11:39.829257',20,NULL);
INSERT INTO "object_versions" VALUES(45,NULL,45,1,'created','baseline','','','http://shop.test/read/3?api_key=Pl4ntfirst9z8y7x6wq','{}','{}','002eacbf0ec41b446e7227c06e0ce39c369c0977315857ecf91f590f51dd13bc','{"id":3,"url":"http://shop.test/read/3?api_key=Pl4ntfirst9z8y7x6wq"}',NULL,'2026-12-29 07:11:39.880216',21,NULL);
INSERT INTO "object_versions" VALUES(46,NULL,46,1,'created','baseline','','','http://shop.test/read/2?api_key=Pl4ntfirst9z8y7x6wq','{}','{}','e80aa1e4680edd2fbe4467548e87b8c025eeb6ca8eb1fcbaa503e590547f8d64','{"id":2,"url":"http://shop.test/read/2?api_key=Pl4ntfirst9z8y7x6wq"}',NULL,'2026-12-29 07:11:39.880216',21,NULL);
INSERT INTO "object_versions" VALUES(47,NULL,47,1,'created','baseline','','','http://shop.test/read/1?api_key=Pl4ntfirst9z8y7x6wq','{}','{}','0d4289c2c7ac0577ce7c496c4fa6189f4df1b9e0f40a2101e562093b1f35586c','{"id":1,"url":"http://shop.test/read/1?api_key=Pl4ntfirst9z8y7x6wq"}',NULL,'2026-12-29 07:11:39.880216',21,NULL);
INSERT INTO "object_versions" VALUES(48,NULL,48,1,'created','baseline','No. 3','Some text','http://shop.test/old/3','{"author":"","tags":[]}','{"published":"2026-07-03T12:00:00Z","enclosure":"","feed":"A feed"}','bc3248ef95b4c6baec57372e8ed5c57eb5e237c68c97425813dae85861ac967e','{"id":"old3","link":"http://shop.test/old/3","title":"No. 3","summary":"Some text","published":"3 Jul 2026 12:00:00 CEST"}','2026-07-03 12:00:00.000000','2026-12-29 07:11:39.974596',22,NULL);
INSERT INTO "object_versions" VALUES(49,NULL,49,1,'created','baseline','No. 2','Some text','http://shop.test/old/2','{"author":"","tags":[]}','{"published":"2026-07-02T12:00:00Z","enclosure":"","feed":"A feed"}','0ce09d0bcf8c126e617170b36695cba61d2c0a42b2d42b18d6a844a3c42fe05c','{"id":"old2","link":"http://shop.test/old/2","title":"No. 2","summary":"Some text","published":"2 Jul 2026 12:00:00 CEST"}','2026-07-02 12:00:00.000000','2026-12-29 07:11:39.974596',22,NULL);
INSERT INTO "object_versions" VALUES(50,NULL,50,1,'created','baseline','No. 1','Some text','http://shop.test/old/1','{"author":"","tags":[]}','{"published":"2026-07-01T12:00:00Z","enclosure":"","feed":"A feed"}','06d8c4eba2d0b3db46bd7a7f683d5b6803befa5a90c78cfe61faaa3fcef5782a','{"id":"old1","link":"http://shop.test/old/1","title":"No. 1","summary":"Some text","published":"1 Jul 2026 12:00:00 CEST"}','2026-07-01 12:00:00.000000','2026-12-29 07:11:39.974596',22,NULL);
INSERT INTO "object_versions" VALUES(51,NULL,51,1,'created','baseline','No. 3','Some text','http://shop.test/read/3','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','d732119e78651cd42faee8222625486fdab44a22fb3cda5f35beb9e218ad0346','{"link":"http://shop.test/read/3?","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:40.026847',23,NULL);
INSERT INTO "object_versions" VALUES(52,NULL,52,1,'created','baseline','No. 2','Some text','http://shop.test/read/2','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','8abd6b4e224fbb34fcc0b9a18475127e1a53583cb33811f8085ffe310183ff3f','{"link":"http://shop.test/read/2?","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:40.026847',23,NULL);
INSERT INTO "object_versions" VALUES(53,NULL,53,1,'created','baseline','No. 1','Some text','http://shop.test/read/1','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','75c507e5455ee2ec73530fadc18fb94af0f082d886e86395451f80387b517cfa','{"link":"http://shop.test/read/1?","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:40.026847',23,NULL);
INSERT INTO "object_versions" VALUES(54,NULL,54,1,'created','baseline','No. 3','Some text','http://shop.test/read/3?code=Pl4ntfirst9z8y7x6wx','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','aeb67f1bbafb06b7d1d9544115904ea3a8fd239b27dc9f0e6d7bdd6bc3973f10','{"link":"http://shop.test/read/3?code=Pl4ntfirst9z8y7x6wx","title":"No. 3","summary":"Some text"}',NULL,'2026-12-29 07:11:40.078354',24,NULL);
INSERT INTO "object_versions" VALUES(55,NULL,55,1,'created','baseline','No. 2','Some text','http://shop.test/read/2?code=Pl4ntfirst9z8y7x6wx','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','56210f435ba68b89fd8ae1fea3689d16a740fafdd2a3290407699fe42f54e7d0','{"link":"http://shop.test/read/2?code=Pl4ntfirst9z8y7x6wx","title":"No. 2","summary":"Some text"}',NULL,'2026-12-29 07:11:40.078354',24,NULL);
INSERT INTO "object_versions" VALUES(56,NULL,56,1,'created','baseline','No. 1','Some text','http://shop.test/read/1?code=Pl4ntfirst9z8y7x6wx','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','5400b3ff6169958070a378d687d3bbf2731374c1fae591246c2caca9be8848b2','{"link":"http://shop.test/read/1?code=Pl4ntfirst9z8y7x6wx","title":"No. 1","summary":"Some text"}',NULL,'2026-12-29 07:11:40.078354',24,NULL);
CREATE TABLE objects (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	source TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	external_id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	body TEXT NOT NULL, 
	url TEXT NOT NULL, 
	fields JSON NOT NULL, 
	unhashed JSON NOT NULL, 
	content_hash TEXT NOT NULL, 
	recipe TEXT NOT NULL, 
	fingerprint TEXT, 
	written_hash BIGINT, 
	external_updated_at DATETIME, 
	version INTEGER NOT NULL, 
	missing_since DATETIME, 
	deleted_at DATETIME, 
	forgotten_at DATETIME, 
	CONSTRAINT pk_objects PRIMARY KEY (id), 
	CONSTRAINT uq_objects_source UNIQUE (source, scope, external_id)
);
INSERT INTO "objects" VALUES(1,NULL,'row','http://shop.test/feed?token=Pl4ntfirst9z8y7x6wr','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wr','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wr','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','41b8353dbe3faa60d0ad4a184b83de2facc1266af402fd634ef6b872023a262f','09ceb16706b81696','48403b68d061ec75e91f6ddf0340d2ff',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(2,NULL,'row','http://shop.test/feed?token=Pl4ntfirst9z8y7x6wr','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wr','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wr','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','37ec7efcde3d9974cce2b562aac72e94ed23b950e5277ecad53e0e48abd3666d','09ceb16706b81696','a263beade9371e1873ad54eb8fb4e466',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(3,NULL,'row','http://shop.test/feed?token=Pl4ntfirst9z8y7x6wr','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wr','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wr','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','415b2b1840478b4b9fbec9250c616d680990cf292b3ffbb7dee003aa06cd47f8','09ceb16706b81696','7677cb3f7f982ac78b3a3cac672891ae',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(4,NULL,'feed_token','http://shop.test/feed?token=***33de77&lang=en','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','584897433897ddee084aed9c2f8c0c782ceaa8bc4b36c6bf203aeefceb510931','09ceb16706b81696','5268f40b89e05df3160d10a969546f51',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(5,NULL,'feed_token','http://shop.test/feed?token=***33de77&lang=en','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','fc169a43b000a30a27be836db02597c7a74c837211b81976b569ecd79378f9d5','09ceb16706b81696','7364d330707fb645cad49310ad5baf2e',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(6,NULL,'feed_token','http://shop.test/feed?token=***33de77&lang=en','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wfeedt&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','34a4d05874536409809d10a29d915d93dc9a9b183940b598d24adb42808ff14d','09ceb16706b81696','ae23920f9cb35770a1d429f550d4cb27',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(7,NULL,'feed_pass','http://shop.test/feed?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','http://shop.test/read/3?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','No. 3','Some text','http://shop.test/read/3?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','b86d46a28d20c377ae728743bccf057e113f40fc6732e8e1fa56a4d362772921','09ceb16706b81696','a1449f53835b002d6c62d8ef8be4f0e9',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(8,NULL,'feed_pass','http://shop.test/feed?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','http://shop.test/read/2?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','No. 2','Some text','http://shop.test/read/2?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','e31f59decdb1261435ec9b16a4f6e7d948dc5b159aca83949b8e8eb077307ee5','09ceb16706b81696','b8b02aa68f0d6fe131c579e6843c4343',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(9,NULL,'feed_pass','http://shop.test/feed?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','No. 1','Some text','http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','5cb4e6ec78fefa4ffe83c3d004f15c04271687ab2b185532cfd087bfe8e0c0e0','09ceb16706b81696','4be0284b5a39775e14d0bdce4575e9e9',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(10,NULL,'feed_jwt','http://shop.test/feed?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirs#4de1f0f5991b35f4','http://shop.test/read/3?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfi#b634d88e4de2abf4','No. 3','Some text','http://shop.test/read/3?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','66f58a304efe413cca6058e7c8be9121e76ccd1822e318515c13c9c7ebde58fa','09ceb16706b81696','2cd3427f9e91017cc0aa53bbaebdd2ad',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(11,NULL,'feed_jwt','http://shop.test/feed?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirs#4de1f0f5991b35f4','http://shop.test/read/2?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfi#f07f32ad833a337a','No. 2','Some text','http://shop.test/read/2?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','de18342142a035a31a15d71a0f5791935dd2cfbd10c73de9c395067048ab35de','09ceb16706b81696','605c78f498a64be6a90cdb313c697639',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(12,NULL,'feed_jwt','http://shop.test/feed?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirs#4de1f0f5991b35f4','http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfi#aa97924a392157b7','No. 1','Some text','http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeed&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','666699b62573607b63e6eee8566135cd80eb1f48dea8a0757554b67f7ea0c7b8','09ceb16706b81696','5ce512846d4e573c509edfb584f0526f',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(13,NULL,'feed_var','http://shop.test/feed?token=${T}&lang=en','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wv&lang=en','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wv&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','0e71ad651a5a6f8e807bf1b790cc4ce3bbc67535bf89ba518416c49770015f3d','09ceb16706b81696','de0af605f355b9a1fa5651a1b9e49040',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(14,NULL,'feed_var','http://shop.test/feed?token=${T}&lang=en','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wv&lang=en','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wv&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','43392fabff662d5bf6fafdced3410124ac7f495dccd0273cce99dfd24102df88','09ceb16706b81696','29a0a6d98031f54f97e84765bff5c0b4',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(15,NULL,'feed_var','http://shop.test/feed?token=${T}&lang=en','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wv&lang=en','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wv&lang=en','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','1584ea9ccd2d9052e6d8310f757935728d9283f0e579827c1277af56c68fcba4','09ceb16706b81696','8e7710cbc6c0faf3301ae2c3551589c7',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(16,NULL,'page_token','http://shop.test/page?token=***44c31a','http://shop.test/page?token=***44c31a','','Version 3','http://shop.test/page?token=***44c31a','{}','{}','95a87ccd03c93f7e4edb707ca9c034c9a8d2b429354bd9cf5f8768af64770cef','dce535e471c804b8',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(17,NULL,'page_pass','http://shop.test/page?pass=Pl4ntfirst9z8y7x6wpagep','http://shop.test/page?pass=Pl4ntfirst9z8y7x6wpagep','','Version 3','http://shop.test/page?pass=Pl4ntfirst9z8y7x6wpagep','{}','{}','4fac2c85cc9b705d31df7940382f59920ea1f8bbc6744084adb6da8a56d19c62','dce535e471c804b8',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(18,NULL,'page_jwt','http://shop.test/page?jwt=Pl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirs#b9e16963b81fb2e6','http://shop.test/page?jwt=Pl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirs#b9e16963b81fb2e6','','Version 3','http://shop.test/page?jwt=Pl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpage','{}','{}','bb961f88348f573fc310501246549d38d3c57cb217745ca73e5964eaa09a6e1b','dce535e471c804b8',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(19,NULL,'page_var','http://shop.test/page?token=${T}','http://shop.test/page?token=${T}','','Version 3','http://shop.test/page?token=${T}','{}','{}','fa0ccc47c8679f543f9545cffe6e8968f43c0aa5bc67ff5cbec9e64438b79c34','dce535e471c804b8',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(20,NULL,'list_token','http://shop.test/list?token=***e29b5d','http://shop.test/read/3?token=***e29b5d','No. 3','No. 3','http://shop.test/read/3?token=***e29b5d','{}','{}','ee61472c9eec54ffcf929cf0e5fcade3438702615a07f8f105560355c864f48c','dce535e471c804b8','d9eaf834e63676bd747827196991a824',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(21,NULL,'list_token','http://shop.test/list?token=***e29b5d','http://shop.test/read/2?token=***e29b5d','No. 2','No. 2','http://shop.test/read/2?token=***e29b5d','{}','{}','b9f4483d0663945c3e6c14a0cef475117d0265f652d31167741bab469ad3728f','dce535e471c804b8','d51e1c5d202a8f82a62a95421d618742',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(22,NULL,'list_token','http://shop.test/list?token=***e29b5d','http://shop.test/read/1?token=***e29b5d','No. 1','No. 1','http://shop.test/read/1?token=***e29b5d','{}','{}','4f63b2e631144ceede32322839c27ef59db0fa6a99710909cb803fd53297c56d','dce535e471c804b8','9774366d27b0e6c0ecdc01d1323971b5',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(23,NULL,'list_pass','http://shop.test/list?pass=Pl4ntfirst9z8y7x6wlistp','http://shop.test/read/3?pass=Pl4ntfirst9z8y7x6wlistp','No. 3','No. 3','http://shop.test/read/3?pass=Pl4ntfirst9z8y7x6wlistp','{}','{}','f68c9ed244dc2937aa799769e11d17bdff7df3e47ac17b56b5ee0f9eb00b1dfa','dce535e471c804b8','d9197d6063e051cac01ad6d164d1477f',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(24,NULL,'list_pass','http://shop.test/list?pass=Pl4ntfirst9z8y7x6wlistp','http://shop.test/read/2?pass=Pl4ntfirst9z8y7x6wlistp','No. 2','No. 2','http://shop.test/read/2?pass=Pl4ntfirst9z8y7x6wlistp','{}','{}','e8952b43334403626d68bab33af75aabb46df967b0399b4ec0c63eee829d1c8e','dce535e471c804b8','760ca366948041d53230f2a2292a3b20',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(25,NULL,'list_pass','http://shop.test/list?pass=Pl4ntfirst9z8y7x6wlistp','http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wlistp','No. 1','No. 1','http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wlistp','{}','{}','0b29d370c8803350b336b21173ddf13a26a189abd538e327b43813273eddb053','dce535e471c804b8','722c0d0b8013b026b5c1ac251d4f287b',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(26,NULL,'list_jwt','http://shop.test/list?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirs#49b92f4a030522ba','http://shop.test/read/3?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfi#09ee4eae3d116c25','No. 3','No. 3','http://shop.test/read/3?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlist','{}','{}','2e1807edbc1ba39475381683ead180b34671de96f6b401e9711bd37da7d8159f','dce535e471c804b8','c345b42e24a2bab285a6e0572f6e00ed',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(27,NULL,'list_jwt','http://shop.test/list?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirs#49b92f4a030522ba','http://shop.test/read/2?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfi#0f53d3915174de6b','No. 2','No. 2','http://shop.test/read/2?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlist','{}','{}','51043603ae1961697f0cec4241feeec44027a2e4ea9ae651c12f181a844cb16e','dce535e471c804b8','f0ec81491bbd61126ebc64e04e04285c',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(28,NULL,'list_jwt','http://shop.test/list?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirs#49b92f4a030522ba','http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfi#adee38c6896062ee','No. 1','No. 1','http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlist','{}','{}','d3cf80682e510cefd7b74f710ec5be275f3a07f71d3c0acb076a030c17314038','dce535e471c804b8','b74fcb4a05ad1b1907da8ec9827ce7e2',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(29,NULL,'list_var','http://shop.test/list?token=${T}','http://shop.test/read/3?token=${T}','No. 3','No. 3','http://shop.test/read/3?token=${T}','{}','{}','e64324d0adf6c913faad835e50c26b748291caa068a478c5cb5e46ab0bf5b0e7','dce535e471c804b8','102c43542ab94030b87ccb8abcb9e856',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(30,NULL,'list_var','http://shop.test/list?token=${T}','http://shop.test/read/2?token=${T}','No. 2','No. 2','http://shop.test/read/2?token=${T}','{}','{}','e19ada76dd87801b53f4c971723f78f43e9f1a0dfdd114ccb442de6b67274c7d','dce535e471c804b8','9a38d7cc1cba6fc2eeed3dd26b5b952c',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(31,NULL,'list_var','http://shop.test/list?token=${T}','http://shop.test/read/1?token=${T}','No. 1','No. 1','http://shop.test/read/1?token=${T}','{}','{}','18f8b47df7d480def361d2a9562b0e7dde672e07aa5bc407e82b3c53f0bc9a83','dce535e471c804b8','bb208d166bf1fa4000fc3a6d426dc8cc',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(32,NULL,'object_token','http://shop.test/object?token=***','http://shop.test/object?token=***','','','','{"self":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wobjectt","version":3}','{}','9b261fe3c0b956b3b650a30049734166ab4933d2c36a4e9a30b5932efc6dc2b6','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(33,NULL,'object_pass','http://shop.test/object?pass=Pl4ntfirst9z8y7x6wobjectp','http://shop.test/object?pass=Pl4ntfirst9z8y7x6wobjectp','','','','{"self":"http://shop.test/read/1?pass=Pl4ntfirst9z8y7x6wobjectp","version":3}','{}','790ff86e9c84c8b432e20279fb692131cb184d7600bb9f1d35ccf8c1cb3d40a9','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(34,NULL,'object_jwt','http://shop.test/object?jwt=Pl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8#2a8e4df835946ba2','http://shop.test/object?jwt=Pl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8#2a8e4df835946ba2','','','','{"self":"http://shop.test/read/1?jwt=Pl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobject","version":3}','{}','e238b07be1b193ab0cba52485ea72aa71789d18e01dc190240b0047ee8a3dd97','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(35,NULL,'object_var','http://shop.test/object?token=${T}','http://shop.test/object?token=${T}','','','','{"self":"http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wv","version":3}','{}','75514c65fbf7f0dd302fe9e7eb436c7022b4bdf7bff797fc71af8626c15c7643','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(36,NULL,'pair','http://shop.test/feed?token=***6a5092','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wa','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wa','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','817d1135fc47ee6dddaac4ca8fa0d0eb936f116c0963e7ee35f75d699f2b94a4','09ceb16706b81696','0888fdf6989fa4ffaf2093b7f6744407',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(37,NULL,'pair','http://shop.test/feed?token=***6a5092','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wa','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wa','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','cfa9b50a81e2115bd757974232ed4b74c15304b55e94c4c89eb2b45d1cc8425f','09ceb16706b81696','8ae8e88ed33775bdcba5e181c9649ad4',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(38,NULL,'pair','http://shop.test/feed?token=***6a5092','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wa','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wa','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','3699f2d083d50b4a786f9cfea770149438334a97db14d0bbfaec1d168870dc53','09ceb16706b81696','cb5f0ada51776e1ecd15ecb50bf099cc',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(39,NULL,'pair','http://shop.test/feed?token=***055470','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wb','No. 3','Some text','http://shop.test/read/3?token=Pl4ntfirst9z8y7x6wb','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','3890e3985f4e2dc1033170aaf1dba4e651b207753650238bb8dc5aa1c20ede46','09ceb16706b81696','00445a7e3d8ce19da0cbc10deb05e5e6',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(40,NULL,'pair','http://shop.test/feed?token=***055470','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wb','No. 2','Some text','http://shop.test/read/2?token=Pl4ntfirst9z8y7x6wb','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','e4be948c515ef2722c01fcf6ebe28a48c34f4b151da78dd6e9708175ade7f487','09ceb16706b81696','be05373900a8973a113589906de44cde',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(41,NULL,'pair','http://shop.test/feed?token=***055470','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wb','No. 1','Some text','http://shop.test/read/1?token=Pl4ntfirst9z8y7x6wb','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','9ba7a30c89ef1f5faf5c615698bc6b593409a9ebb9af32b6e23e10aa8832365a','09ceb16706b81696','5fcf1576ded26cf31518d3be5cc57ea4',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(42,NULL,'rest_url','','3','','','http://shop.test/read/3?api_key=Pl4ntfirst9z8y7x6wu','{}','{}','66bc2e42fad782d7e7726f7f57ae920a0636d4129f569a9cfa787863eb883f57','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(43,NULL,'rest_url','','2','','','http://shop.test/read/2?api_key=Pl4ntfirst9z8y7x6wu','{}','{}','4ed7901ec28294b4a357dc53b5a42f0d3ff28a821b41358a145ba01aedbf32db','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(44,NULL,'rest_url','','1','','','http://shop.test/read/1?api_key=Pl4ntfirst9z8y7x6wu','{}','{}','9c4f69108caecd7569828137475309fbf3f2689393ebd1c04e9137e0c186eead','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(45,NULL,'rest_params','','3','','','http://shop.test/read/3?api_key=Pl4ntfirst9z8y7x6wq','{}','{}','002eacbf0ec41b446e7227c06e0ce39c369c0977315857ecf91f590f51dd13bc','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(46,NULL,'rest_params','','2','','','http://shop.test/read/2?api_key=Pl4ntfirst9z8y7x6wq','{}','{}','e80aa1e4680edd2fbe4467548e87b8c025eeb6ca8eb1fcbaa503e590547f8d64','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(47,NULL,'rest_params','','1','','','http://shop.test/read/1?api_key=Pl4ntfirst9z8y7x6wq','{}','{}','0d4289c2c7ac0577ce7c496c4fa6189f4df1b9e0f40a2101e562093b1f35586c','e80b31d907efa4e2',NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(48,NULL,'renumbered','http://shop.test/renumbered','old3','No. 3','Some text','http://shop.test/old/3','{"author":"","tags":[]}','{"published":"2026-07-03T12:00:00Z","enclosure":"","feed":"A feed"}','bc3248ef95b4c6baec57372e8ed5c57eb5e237c68c97425813dae85861ac967e','09ceb16706b81696','6bf4d001b73efd6a0fda33be6bd68119',NULL,'2026-07-03 12:00:00.000000',1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(49,NULL,'renumbered','http://shop.test/renumbered','old2','No. 2','Some text','http://shop.test/old/2','{"author":"","tags":[]}','{"published":"2026-07-02T12:00:00Z","enclosure":"","feed":"A feed"}','0ce09d0bcf8c126e617170b36695cba61d2c0a42b2d42b18d6a844a3c42fe05c','09ceb16706b81696','4dd6715fbc8c734533da2906d243c6f3',NULL,'2026-07-02 12:00:00.000000',1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(50,NULL,'renumbered','http://shop.test/renumbered','old1','No. 1','Some text','http://shop.test/old/1','{"author":"","tags":[]}','{"published":"2026-07-01T12:00:00Z","enclosure":"","feed":"A feed"}','06d8c4eba2d0b3db46bd7a7f683d5b6803befa5a90c78cfe61faaa3fcef5782a','09ceb16706b81696','deb1c313558c1f029e86d9146c6826d7',NULL,'2026-07-01 12:00:00.000000',1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(51,NULL,'ahead','http://shop.test/ahead','http://shop.test/read/3','No. 3','Some text','http://shop.test/read/3','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','d732119e78651cd42faee8222625486fdab44a22fb3cda5f35beb9e218ad0346','09ceb16706b81696','1e1a725c1b6a84c3531b7bfadae23f5b',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(52,NULL,'ahead','http://shop.test/ahead','http://shop.test/read/2','No. 2','Some text','http://shop.test/read/2','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','8abd6b4e224fbb34fcc0b9a18475127e1a53583cb33811f8085ffe310183ff3f','09ceb16706b81696','b2c1798fb75032ff7e8468c9ec4a9007',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(53,NULL,'ahead','http://shop.test/ahead','http://shop.test/read/1','No. 1','Some text','http://shop.test/read/1','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','75c507e5455ee2ec73530fadc18fb94af0f082d886e86395451f80387b517cfa','09ceb16706b81696','ed650c80e909965608af7534e1e0be81',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(54,NULL,'removed','http://shop.test/feed?code=Pl4ntfirst9z8y7x6wx','http://shop.test/read/3?code=Pl4ntfirst9z8y7x6wx','No. 3','Some text','http://shop.test/read/3?code=Pl4ntfirst9z8y7x6wx','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','aeb67f1bbafb06b7d1d9544115904ea3a8fd239b27dc9f0e6d7bdd6bc3973f10','09ceb16706b81696','56684d77fe81ad65a8947f222bd54505',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(55,NULL,'removed','http://shop.test/feed?code=Pl4ntfirst9z8y7x6wx','http://shop.test/read/2?code=Pl4ntfirst9z8y7x6wx','No. 2','Some text','http://shop.test/read/2?code=Pl4ntfirst9z8y7x6wx','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','56210f435ba68b89fd8ae1fea3689d16a740fafdd2a3290407699fe42f54e7d0','09ceb16706b81696','72289fbe4670e7f6c167712735a869e2',NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "objects" VALUES(56,NULL,'removed','http://shop.test/feed?code=Pl4ntfirst9z8y7x6wx','http://shop.test/read/1?code=Pl4ntfirst9z8y7x6wx','No. 1','Some text','http://shop.test/read/1?code=Pl4ntfirst9z8y7x6wx','{"author":"","tags":[]}','{"published":null,"enclosure":"","feed":"A feed"}','5400b3ff6169958070a378d687d3bbf2731374c1fae591246c2caca9be8848b2','09ceb16706b81696','96fd41c1a47ab04a24370237862fd54e',NULL,NULL,1,NULL,NULL,NULL);
CREATE TABLE poll_runs (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	poll_id INTEGER NOT NULL, 
	reason TEXT NOT NULL, 
	status TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	checked INTEGER NOT NULL, 
	changed INTEGER NOT NULL, 
	summary JSON, 
	cursor_before JSON, 
	cursor_after JSON, 
	error TEXT, 
	dagster_run_id TEXT, 
	CONSTRAINT pk_poll_runs PRIMARY KEY (id), 
	CONSTRAINT fk_poll_runs_poll_id FOREIGN KEY(poll_id) REFERENCES polls (id)
);
INSERT INTO "poll_runs" VALUES(1,1,1,'first poll','ok','2026-12-29 07:11:37.208349','2026-12-29 07:11:37.981074',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"8ac31c65f36f661939df5908036890905ea6880c750e04ba046217f3868e5f29","downloaded_at":"2026-12-29T07:11:37.208349+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(2,1,2,'first poll','ok','2026-12-29 07:11:38.011810','2026-12-29 07:11:38.047367',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"8cb1db779ffbc01b56a3c47b3cbde05806a7d3494729fc101aeddb5cb8fbfc7e","downloaded_at":"2026-12-29T07:11:38.011810+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(3,1,3,'first poll','ok','2026-12-29 07:11:38.061880','2026-12-29 07:11:38.091868',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"f224051928d8cf2ff23de57e33f35caebf37d675b621b2f5a69a886d702f9bfd","downloaded_at":"2026-12-29T07:11:38.061880+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(4,1,4,'first poll','ok','2026-12-29 07:11:38.111473','2026-12-29 07:11:38.179419',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"c2816cbf442f01f65bd98f453075d93e41c1bb0b61d6f443537e78e8e987e53f","downloaded_at":"2026-12-29T07:11:38.111473+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(5,1,5,'first poll','ok','2026-12-29 07:11:38.197593','2026-12-29 07:11:38.263379',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"a433757fcc3a955e392f446490369ce57fec69007662bb65f1c422a865e70790","downloaded_at":"2026-12-29T07:11:38.197593+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(6,1,6,'first poll','ok','2026-12-29 07:11:38.357768','2026-12-29 07:11:38.428687',1,1,'{"baseline":1}',NULL,'{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.357768+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(7,1,7,'first poll','ok','2026-12-29 07:11:38.448971','2026-12-29 07:11:38.487415',1,1,'{"baseline":1}',NULL,'{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.448971+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(8,1,8,'first poll','ok','2026-12-29 07:11:38.523452','2026-12-29 07:11:38.574621',1,1,'{"baseline":1}',NULL,'{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.523452+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(9,1,9,'first poll','ok','2026-12-29 07:11:38.607533','2026-12-29 07:11:38.647286',1,1,'{"baseline":1}',NULL,'{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.607533+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(10,1,10,'first poll','ok','2026-12-29 07:11:38.683181','2026-12-29 07:11:38.761977',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"13b8b8f93a14167ceea193932dd093cfce6d9b13cb7bb9bf4e653e75163ac85a","downloaded_at":"2026-12-29T07:11:38.683181+00:00","moved_to":null,"received":"880a7eaeb86e11b12b25acdd0e3b95faf33e8d7abead4a64cd2beb44298b7f52"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(11,1,11,'first poll','ok','2026-12-29 07:11:38.787813','2026-12-29 07:11:38.989630',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"52d970c425be8b39ce7b70a108ac05844037bfda4b45ee2c2c2aaec13e1a765c","downloaded_at":"2026-12-29T07:11:38.787813+00:00","moved_to":null,"received":"7bae4278ceb75a37909f8b60b41fefcf82327f4ad96ea6e7177a5cbc5c060176"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(12,1,12,'first poll','ok','2026-12-29 07:11:39.023947','2026-12-29 07:11:39.117018',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"30de1762c032f6cbf98aaf0945f6d665d67dfd4bc8b6f53a2bd8014fff0f3453","downloaded_at":"2026-12-29T07:11:39.023947+00:00","moved_to":null,"received":"754e499d3b5c18090be048373cc1d09c073d8b324a5b255a6b023b2493b3cf86"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(13,1,13,'first poll','ok','2026-12-29 07:11:39.154837','2026-12-29 07:11:39.224700',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"e4ae9cf5f5e7909bdf892e1166c92019843f136cdd7162c72f8ab1ac6f910872","downloaded_at":"2026-12-29T07:11:39.154837+00:00","moved_to":null,"received":"1206203b04fae7db94236595fe09b09774ba33a08afec9ab140b5d067b370080"}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(14,1,14,'first poll','ok','2026-12-29 07:11:39.341190','2026-12-29 07:11:39.411524',1,1,'{"baseline":1}',NULL,'{"seen":true}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(15,1,15,'first poll','ok','2026-12-29 07:11:39.447527','2026-12-29 07:11:39.507317',1,1,'{"baseline":1}',NULL,'{"seen":true}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(16,1,16,'first poll','ok','2026-12-29 07:11:39.535911','2026-12-29 07:11:39.589325',1,1,'{"baseline":1}',NULL,'{"seen":true}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(17,1,17,'first poll','ok','2026-12-29 07:11:39.623971','2026-12-29 07:11:39.676927',1,1,'{"baseline":1}',NULL,'{"seen":true}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(18,1,18,'first poll','ok','2026-12-29 07:11:39.710696','2026-12-29 07:11:39.745894',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"e98b7af90a8d0df75e1b16ceb41926eb5f5a939e281022425ea17685353e42c4","downloaded_at":"2026-12-29T07:11:39.710696+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(19,1,19,'first poll','ok','2026-12-29 07:11:39.760239','2026-12-29 07:11:39.791310',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"11d1e5e0a6de46601ff8e85ad96501a45637d56ee76ae09ecf7341f7741f1b2e","downloaded_at":"2026-12-29T07:11:39.760239+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(20,1,20,'first poll','ok','2026-12-29 07:11:39.805989','2026-12-29 07:11:39.835608',3,3,'{"baseline":3}',NULL,NULL,NULL,NULL);
INSERT INTO "poll_runs" VALUES(21,1,21,'first poll','ok','2026-12-29 07:11:39.855160','2026-12-29 07:11:39.895827',3,3,'{"baseline":3}',NULL,NULL,NULL,NULL);
INSERT INTO "poll_runs" VALUES(22,1,22,'first poll','ok','2026-12-29 07:11:39.924359','2026-12-29 07:11:39.981863',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"44adc701c70c0c37aa267c838d5969e648cab15e3fe6b4f495eb2821e0241512","downloaded_at":"2026-12-29T07:11:39.924359+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(23,1,23,'first poll','ok','2026-12-29 07:11:39.999731','2026-12-29 07:11:40.035432',3,3,'{"baseline":3}',NULL,'{"validators":{"last-modified":"Fri, 01 Jan 2100 00:00:00 GMT"},"distrusted":[],"content":"9bf425eef6d9b2ddd5d2143c2b30284b653c389b8621bcc5451cb917e2c705d4","downloaded_at":"2026-12-29T07:11:39.999731+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
INSERT INTO "poll_runs" VALUES(24,1,24,'first poll','ok','2026-12-29 07:11:40.051647','2026-12-29 07:11:40.087408',3,3,'{"baseline":3}',NULL,'{"validators":{},"distrusted":[],"content":"d669e54518f148add8f02b9fab4810697092809972186adb1163c2e6c776c678","downloaded_at":"2026-12-29T07:11:40.051647+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}',NULL,NULL);
CREATE TABLE polls (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	source TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	host TEXT, 
	status TEXT NOT NULL, 
	settings_digest TEXT NOT NULL, 
	due_reason TEXT NOT NULL, 
	cursor JSON, 
	origin TEXT, 
	recipe TEXT, 
	listed_completely BOOLEAN NOT NULL, 
	listed_at DATETIME, 
	scheduled_at DATETIME, 
	missed_events INTEGER NOT NULL, 
	last_change_at DATETIME, 
	alarm TEXT, 
	last_run_at DATETIME, 
	last_success_at DATETIME, 
	warnings JSON, 
	interval_seconds FLOAT, 
	history JSON, 
	gap_seconds FLOAT, 
	state_rule INTEGER, 
	denials INTEGER NOT NULL, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_polls PRIMARY KEY (id), 
	CONSTRAINT uq_polls_source UNIQUE (source, scope)
);
INSERT INTO "polls" VALUES(1,4,'row','http://shop.test/feed?token=Pl4ntfirst9z8y7x6wr','shop.test','active','eaa180bc21635fb8819753a22cae2386c1ed0aca71b6003afb4519177b689f9b','interval','{"validators":{},"distrusted":[],"content":"8ac31c65f36f661939df5908036890905ea6880c750e04ba046217f3868e5f29","downloaded_at":"2026-12-29T07:11:37.208349+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','4cc7ee523d27e149','09ceb16706b81696',0,'2026-12-29 07:11:37.981074',NULL,0,'2026-12-29 07:11:37.981074',NULL,'2026-12-29 07:11:37.981074','2026-12-29 07:11:37.981074',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:37.981074',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(2,4,'feed_token','http://shop.test/feed?token=***33de77&lang=en','shop.test','active','044795c72cf78d5ca59f3fa115593774d7e967c74618a58b0c9a3dabf0462cec','interval','{"validators":{},"distrusted":[],"content":"8cb1db779ffbc01b56a3c47b3cbde05806a7d3494729fc101aeddb5cb8fbfc7e","downloaded_at":"2026-12-29T07:11:38.011810+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','4477de1d07064654','09ceb16706b81696',0,'2026-12-29 07:11:38.047367',NULL,0,'2026-12-29 07:11:38.047367',NULL,'2026-12-29 07:11:38.047367','2026-12-29 07:11:38.047367',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.047367',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(3,4,'feed_pass','http://shop.test/feed?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en','shop.test','active','915d0371272a5f91860ecab3e507d8399d11da6d8f421d004f19a8458af2f4f4','interval','{"validators":{},"distrusted":[],"content":"f224051928d8cf2ff23de57e33f35caebf37d675b621b2f5a69a886d702f9bfd","downloaded_at":"2026-12-29T07:11:38.061880+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','4ae644635f432e00','09ceb16706b81696',0,'2026-12-29 07:11:38.091868',NULL,0,'2026-12-29 07:11:38.091868',NULL,'2026-12-29 07:11:38.091868','2026-12-29 07:11:38.091868',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.091868',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(4,4,'feed_jwt','http://shop.test/feed?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirs#4de1f0f5991b35f4','shop.test','active','0c7046714094a0de0c3463d80e5897a6db832c70f4a0da5e316743f48e4cbb27','interval','{"validators":{},"distrusted":[],"content":"c2816cbf442f01f65bd98f453075d93e41c1bb0b61d6f443537e78e8e987e53f","downloaded_at":"2026-12-29T07:11:38.111473+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','a0bf294f27ddc59e','09ceb16706b81696',0,'2026-12-29 07:11:38.179419',NULL,0,'2026-12-29 07:11:38.179419',NULL,'2026-12-29 07:11:38.179419','2026-12-29 07:11:38.179419',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.179419',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(5,4,'feed_var','http://shop.test/feed?token=${T}&lang=en','shop.test','active','04f98d65d402e39a2b21ca5f7a32d9753213017043b8dcde878d44b30365e741','interval','{"validators":{},"distrusted":[],"content":"a433757fcc3a955e392f446490369ce57fec69007662bb65f1c422a865e70790","downloaded_at":"2026-12-29T07:11:38.197593+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','12097455a4573f07','09ceb16706b81696',0,'2026-12-29 07:11:38.263379',NULL,0,'2026-12-29 07:11:38.263379',NULL,'2026-12-29 07:11:38.263379','2026-12-29 07:11:38.263379',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.263379',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(6,4,'page_token','http://shop.test/page?token=***44c31a','shop.test','active','87e89ffc6be38c4ad15345bf0e7ac3cd0468a13bdd337a96f8ba76c60bb4e0c9','interval','{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.357768+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}','414c9994f2d33a17','dce535e471c804b8',0,'2026-12-29 07:11:38.428687',NULL,0,'2026-12-29 07:11:38.428687',NULL,'2026-12-29 07:11:38.428687','2026-12-29 07:11:38.428687',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.428687',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(7,4,'page_pass','http://shop.test/page?pass=Pl4ntfirst9z8y7x6wpagep','shop.test','active','376a4efe0bc16a1e5fbcd0bc6f2e031a4c1770cdf3260920200f3e4149b84036','interval','{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.448971+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}','31c95f42ae9d2395','dce535e471c804b8',0,'2026-12-29 07:11:38.487415',NULL,0,'2026-12-29 07:11:38.487415',NULL,'2026-12-29 07:11:38.487415','2026-12-29 07:11:38.487415',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.487415',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(8,4,'page_jwt','http://shop.test/page?jwt=Pl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirs#b9e16963b81fb2e6','shop.test','active','8384e7f78370a8ae8fc7f2e9ff3e1c6541c929f0e5df8698ee983b714121cf59','interval','{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.523452+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}','0bb4b3cb39bcf176','dce535e471c804b8',0,'2026-12-29 07:11:38.574621',NULL,0,'2026-12-29 07:11:38.574621',NULL,'2026-12-29 07:11:38.574621','2026-12-29 07:11:38.574621',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.574621',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(9,4,'page_var','http://shop.test/page?token=${T}','shop.test','active','a048d697b3ff869d2e3ccb2c9c3b646952aed0def304ab3b2b05b332c60891f1','interval','{"validators":{},"distrusted":[],"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b","downloaded_at":"2026-12-29T07:11:38.607533+00:00","moved_to":null,"stored":{"content":"909822526416c4119ddca26f3719df8a300af5b57a123298ed9c5e0e222dff4b"},"received":"42d92d5ac99d5eef4b71a2c9ac7e3c6d96f8dcfce69ec2e0de277f0d8ccbc161"}','7ac4df8cbd32a56a','dce535e471c804b8',0,'2026-12-29 07:11:38.647286',NULL,0,'2026-12-29 07:11:38.647286',NULL,'2026-12-29 07:11:38.647286','2026-12-29 07:11:38.647286',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.647286',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(10,4,'list_token','http://shop.test/list?token=***e29b5d','shop.test','active','d9cc9a1c327494614a0d17589ebcfb51858662afa752f1a67c0babfb2b582bdf','interval','{"validators":{},"distrusted":[],"content":"13b8b8f93a14167ceea193932dd093cfce6d9b13cb7bb9bf4e653e75163ac85a","downloaded_at":"2026-12-29T07:11:38.683181+00:00","moved_to":null,"received":"880a7eaeb86e11b12b25acdd0e3b95faf33e8d7abead4a64cd2beb44298b7f52"}','38fe50158fbdfedf','dce535e471c804b8',0,'2026-12-29 07:11:38.761977',NULL,0,'2026-12-29 07:11:38.761977',NULL,'2026-12-29 07:11:38.761977','2026-12-29 07:11:38.761977',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.761977',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(11,4,'list_pass','http://shop.test/list?pass=Pl4ntfirst9z8y7x6wlistp','shop.test','active','1102874eb401495a07726acd1fe90ef419ce0532efa8f85cb7700ec735141b65','interval','{"validators":{},"distrusted":[],"content":"52d970c425be8b39ce7b70a108ac05844037bfda4b45ee2c2c2aaec13e1a765c","downloaded_at":"2026-12-29T07:11:38.787813+00:00","moved_to":null,"received":"7bae4278ceb75a37909f8b60b41fefcf82327f4ad96ea6e7177a5cbc5c060176"}','cf5905b688ca4472','dce535e471c804b8',0,'2026-12-29 07:11:38.989630',NULL,0,'2026-12-29 07:11:38.989630',NULL,'2026-12-29 07:11:38.989630','2026-12-29 07:11:38.989630',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:38.989630',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(12,4,'list_jwt','http://shop.test/list?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirs#49b92f4a030522ba','shop.test','active','e8e32655826dc45e4b507c17785aee265dcac2a40f1d6f96f20aa0df6ea185ac','interval','{"validators":{},"distrusted":[],"content":"30de1762c032f6cbf98aaf0945f6d665d67dfd4bc8b6f53a2bd8014fff0f3453","downloaded_at":"2026-12-29T07:11:39.023947+00:00","moved_to":null,"received":"754e499d3b5c18090be048373cc1d09c073d8b324a5b255a6b023b2493b3cf86"}','3f4f42dede8a3072','dce535e471c804b8',0,'2026-12-29 07:11:39.117018',NULL,0,'2026-12-29 07:11:39.117018',NULL,'2026-12-29 07:11:39.117018','2026-12-29 07:11:39.117018',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.117018',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(13,4,'list_var','http://shop.test/list?token=${T}','shop.test','active','465f61f74f2b6f1ceab32102afc39812b18cc218b68449b245a2b15a9082891a','interval','{"validators":{},"distrusted":[],"content":"e4ae9cf5f5e7909bdf892e1166c92019843f136cdd7162c72f8ab1ac6f910872","downloaded_at":"2026-12-29T07:11:39.154837+00:00","moved_to":null,"received":"1206203b04fae7db94236595fe09b09774ba33a08afec9ab140b5d067b370080"}','e34745c6893fca22','dce535e471c804b8',0,'2026-12-29 07:11:39.224700',NULL,0,'2026-12-29 07:11:39.224700',NULL,'2026-12-29 07:11:39.224700','2026-12-29 07:11:39.224700',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.224700',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(14,5,'object_token','http://shop.test/object?token=***','shop.test','active','41726fc3687f62fda24a93022b0c8209acdabda8af1dcc4bf7bb8ca2dd5dd967','interval','{"seen":true}','aa293773fcddff9d','e80b31d907efa4e2',1,'2026-12-29 07:11:39.411524',NULL,0,'2026-12-29 07:11:39.411524',NULL,'2026-12-29 07:11:39.411524','2026-12-29 07:11:39.411524',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.411524',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(15,5,'object_pass','http://shop.test/object?pass=Pl4ntfirst9z8y7x6wobjectp','shop.test','active','e521274843fff4b8d7cbf067fc4ba34e0660ab8801204157e0b4fba12f51684b','interval','{"seen":true}','80cc032e726a1deb','e80b31d907efa4e2',1,'2026-12-29 07:11:39.507317',NULL,0,'2026-12-29 07:11:39.507317',NULL,'2026-12-29 07:11:39.507317','2026-12-29 07:11:39.507317',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.507317',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(16,5,'object_jwt','http://shop.test/object?jwt=Pl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8#2a8e4df835946ba2','shop.test','active','dbc8756fb2fe3e1a60ce23c6324e5003033260fea3de7fd95a152bda4bccf1a0','interval','{"seen":true}','db2511a67024179a','e80b31d907efa4e2',1,'2026-12-29 07:11:39.589325',NULL,0,'2026-12-29 07:11:39.589325',NULL,'2026-12-29 07:11:39.589325','2026-12-29 07:11:39.589325',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.589325',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(17,5,'object_var','http://shop.test/object?token=${T}','shop.test','active','960f38e598a8479ba02e25fd6eae7948751bc06f5b05456db70d607e4e971f96','interval','{"seen":true}','4a5fd8047e0506b5','e80b31d907efa4e2',1,'2026-12-29 07:11:39.676927',NULL,0,'2026-12-29 07:11:39.676927',NULL,'2026-12-29 07:11:39.676927','2026-12-29 07:11:39.676927',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.676927',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(18,4,'pair','http://shop.test/feed?token=***6a5092','shop.test','active','5e987885d8667d5a368367f559492842c1a5ee156ad8faea86677e6937039c09','interval','{"validators":{},"distrusted":[],"content":"e98b7af90a8d0df75e1b16ceb41926eb5f5a939e281022425ea17685353e42c4","downloaded_at":"2026-12-29T07:11:39.710696+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','0f9660d8dfaeb03e','09ceb16706b81696',0,'2026-12-29 07:11:39.745894',NULL,0,'2026-12-29 07:11:39.745894',NULL,'2026-12-29 07:11:39.745894','2026-12-29 07:11:39.745894',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.745894',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(19,4,'pair','http://shop.test/feed?token=***055470','shop.test','active','58cc9a867bdaa3f5e9b001ea401fb8ef06008f03e3704815c67c5bf0fe14a23d','interval','{"validators":{},"distrusted":[],"content":"11d1e5e0a6de46601ff8e85ad96501a45637d56ee76ae09ecf7341f7741f1b2e","downloaded_at":"2026-12-29T07:11:39.760239+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','b7afce6b2a1c091c','09ceb16706b81696',0,'2026-12-29 07:11:39.791310',NULL,0,'2026-12-29 07:11:39.791310',NULL,'2026-12-29 07:11:39.791310','2026-12-29 07:11:39.791310',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.791310',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(20,4,'rest_url','','shop.test','active','5c9ee29c47416d28dffc37ed08ed257f099aeff6a2bb717186fa57669f493968','interval',NULL,'b603a6764dcc5786','e80b31d907efa4e2',0,'2026-12-29 07:11:39.835608',NULL,0,'2026-12-29 07:11:39.835608',NULL,'2026-12-29 07:11:39.835608','2026-12-29 07:11:39.835608',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.835608',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(21,4,'rest_params','','shop.test','active','7231d1aebbf7981b77857b5b27f4dc6c50c473b160321ae02c54063710480209','interval',NULL,'6e1ba37220d81eee','e80b31d907efa4e2',0,'2026-12-29 07:11:39.895827',NULL,0,'2026-12-29 07:11:39.895827',NULL,'2026-12-29 07:11:39.895827','2026-12-29 07:11:39.895827',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.895827',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(22,4,'renumbered','http://shop.test/renumbered','shop.test','active','54173a79e0dddfc3ae4e3bcdc0c5531f43f4f6abc919c422ef549105ff7b7682','interval','{"validators":{},"distrusted":[],"content":"44adc701c70c0c37aa267c838d5969e648cab15e3fe6b4f495eb2821e0241512","downloaded_at":"2026-12-29T07:11:39.924359+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','95ef0513a8b91588','09ceb16706b81696',0,'2026-12-29 07:11:39.981863',NULL,0,'2026-12-29 07:11:39.981863',NULL,'2026-12-29 07:11:39.981863','2026-12-29 07:11:39.981863',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:39.981863',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(23,4,'ahead','http://shop.test/ahead','shop.test','active','2012a7931ab21552916263c23c9fbf213542384150cc9add778f00025d31a1c7','interval','{"validators":{"last-modified":"Fri, 01 Jan 2100 00:00:00 GMT"},"distrusted":[],"content":"9bf425eef6d9b2ddd5d2143c2b30284b653c389b8621bcc5451cb917e2c705d4","downloaded_at":"2026-12-29T07:11:39.999731+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','6d2e978fd4d77a79','09ceb16706b81696',0,'2026-12-29 07:11:40.035432',NULL,0,'2026-12-29 07:11:40.035432',NULL,'2026-12-29 07:11:40.035432','2026-12-29 07:11:40.035432',NULL,900.0,NULL,NULL,NULL,0,'2026-12-29 07:26:40.035432',1,NULL,NULL,0,NULL);
INSERT INTO "polls" VALUES(24,5,'removed','http://shop.test/feed?code=Pl4ntfirst9z8y7x6wx','shop.test','parked','a3180dae3d85073231ce885d1b72d91bf3015a01475cbb5b9630050b62b40be6','interval','{"validators":{},"distrusted":[],"content":"d669e54518f148add8f02b9fab4810697092809972186adb1163c2e6c776c678","downloaded_at":"2026-12-29T07:11:40.051647+00:00","moved_to":null,"has_entries":true,"has_gap":false,"ttl":null}','be539062aef2feb5','09ceb16706b81696',0,'2026-12-29 07:11:40.087408',NULL,0,'2026-12-29 07:11:40.087408',NULL,'2026-12-29 07:11:40.087408','2026-12-29 07:11:40.087408',NULL,900.0,NULL,NULL,NULL,0,NULL,1,NULL,NULL,0,NULL);
CREATE TABLE provider_jobs (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	backfill_id INTEGER, 
	"key" TEXT NOT NULL, 
	server_digest TEXT NOT NULL, 
	judge_digest TEXT NOT NULL, 
	state TEXT NOT NULL, 
	requests INTEGER NOT NULL, 
	bytes INTEGER NOT NULL, 
	input_file_id TEXT, 
	remote_id TEXT, 
	remote_status TEXT, 
	finished_requests INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	submitted_at DATETIME, 
	ended_at DATETIME, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_provider_jobs PRIMARY KEY (id)
);
CREATE TABLE rests (
	"key" TEXT NOT NULL, 
	until DATETIME NOT NULL, 
	demanded BOOLEAN NOT NULL, 
	CONSTRAINT pk_rests PRIMARY KEY ("key")
);
CREATE TABLE rhythms (
	source TEXT NOT NULL, 
	rhythm JSON, 
	scale FLOAT, 
	fitted_at DATETIME, 
	CONSTRAINT pk_rhythms PRIMARY KEY (source)
);
CREATE TABLE spending (
	id INTEGER NOT NULL, 
	day TEXT NOT NULL, 
	watch TEXT NOT NULL, 
	calls INTEGER NOT NULL, 
	usd FLOAT NOT NULL, 
	dearest_usd FLOAT NOT NULL, 
	CONSTRAINT pk_spending PRIMARY KEY (id), 
	CONSTRAINT uq_spending_day UNIQUE (day, watch)
);
CREATE TABLE stops (
	id INTEGER NOT NULL, 
	watch TEXT, 
	source TEXT, 
	scope TEXT, 
	cause TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	setting TEXT, 
	last_evaluation_id INTEGER NOT NULL, 
	stopped_at DATETIME NOT NULL, 
	told_at DATETIME, 
	ended_at DATETIME, 
	is_resumed BOOLEAN NOT NULL, 
	CONSTRAINT pk_stops PRIMARY KEY (id)
);
CREATE TABLE sweeps (
	name TEXT NOT NULL, 
	after_id INTEGER NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_sweeps PRIMARY KEY (name)
);
INSERT INTO "sweeps" VALUES('polls',0,'2026-12-29 08:11:40.403812');
INSERT INTO "sweeps" VALUES('activity',0,'2026-12-29 08:11:40.426312');
CREATE TABLE tallies (
	id INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	name TEXT NOT NULL, 
	part TEXT NOT NULL, 
	total BIGINT NOT NULL, 
	amount FLOAT NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (id)
);
INSERT INTO "tallies" VALUES(1,'objects','row','http://shop.test/feed?token=Pl4ntfirst9z8y7x6wr',3,0.0);
INSERT INTO "tallies" VALUES(2,'objects','feed_token','http://shop.test/feed?token=***33de77&lang=en',3,0.0);
INSERT INTO "tallies" VALUES(3,'objects','feed_pass','http://shop.test/feed?pass=Pl4ntfirst9z8y7x6wfeedp&lang=en',3,0.0);
INSERT INTO "tallies" VALUES(4,'objects','feed_jwt','http://shop.test/feed?jwt=Pl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirst9z8y7x6wfeedPl4ntfirs#4de1f0f5991b35f4',3,0.0);
INSERT INTO "tallies" VALUES(5,'objects','feed_var','http://shop.test/feed?token=${T}&lang=en',3,0.0);
INSERT INTO "tallies" VALUES(6,'objects','page_token','http://shop.test/page?token=***44c31a',1,0.0);
INSERT INTO "tallies" VALUES(7,'objects','page_pass','http://shop.test/page?pass=Pl4ntfirst9z8y7x6wpagep',1,0.0);
INSERT INTO "tallies" VALUES(8,'objects','page_jwt','http://shop.test/page?jwt=Pl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirst9z8y7x6wpagePl4ntfirs#b9e16963b81fb2e6',1,0.0);
INSERT INTO "tallies" VALUES(9,'objects','page_var','http://shop.test/page?token=${T}',1,0.0);
INSERT INTO "tallies" VALUES(10,'objects','list_token','http://shop.test/list?token=***e29b5d',3,0.0);
INSERT INTO "tallies" VALUES(11,'objects','list_pass','http://shop.test/list?pass=Pl4ntfirst9z8y7x6wlistp',3,0.0);
INSERT INTO "tallies" VALUES(12,'objects','list_jwt','http://shop.test/list?jwt=Pl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirst9z8y7x6wlistPl4ntfirs#49b92f4a030522ba',3,0.0);
INSERT INTO "tallies" VALUES(13,'objects','list_var','http://shop.test/list?token=${T}',3,0.0);
INSERT INTO "tallies" VALUES(14,'objects','object_token','http://shop.test/object?token=***',1,0.0);
INSERT INTO "tallies" VALUES(15,'objects','object_pass','http://shop.test/object?pass=Pl4ntfirst9z8y7x6wobjectp',1,0.0);
INSERT INTO "tallies" VALUES(16,'objects','object_jwt','http://shop.test/object?jwt=Pl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8y7x6wobjectPl4ntfirst9z8#2a8e4df835946ba2',1,0.0);
INSERT INTO "tallies" VALUES(17,'objects','object_var','http://shop.test/object?token=${T}',1,0.0);
INSERT INTO "tallies" VALUES(18,'objects','pair','http://shop.test/feed?token=***6a5092',3,0.0);
INSERT INTO "tallies" VALUES(19,'objects','pair','http://shop.test/feed?token=***055470',3,0.0);
INSERT INTO "tallies" VALUES(20,'objects','rest_url','',3,0.0);
INSERT INTO "tallies" VALUES(21,'objects','rest_params','',3,0.0);
INSERT INTO "tallies" VALUES(22,'objects','renumbered','http://shop.test/renumbered',3,0.0);
INSERT INTO "tallies" VALUES(23,'objects','ahead','http://shop.test/ahead',3,0.0);
INSERT INTO "tallies" VALUES(24,'objects','removed','http://shop.test/feed?code=Pl4ntfirst9z8y7x6wx',3,0.0);
CREATE TABLE vedette_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT vedette_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "vedette_version" VALUES('v0001');
CREATE TABLE workflow_effects (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	restarts INTEGER NOT NULL, 
	input_hash TEXT NOT NULL, 
	action_id INTEGER NOT NULL, 
	result_hash TEXT, 
	was_verified BOOLEAN NOT NULL, 
	CONSTRAINT pk_workflow_effects PRIMARY KEY (id), 
	CONSTRAINT fk_workflow_effects_action_id FOREIGN KEY(action_id) REFERENCES actions (id), 
	CONSTRAINT fk_workflow_effects_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id), 
	CONSTRAINT uq_workflow_effects_run_id UNIQUE (run_id, step, input_hash)
);
CREATE TABLE workflow_runs (
	id INTEGER NOT NULL, 
	revision INTEGER, 
	"key" TEXT NOT NULL, 
	workflow TEXT NOT NULL, 
	watch TEXT, 
	evaluation_id INTEGER, 
	object_id INTEGER, 
	label TEXT NOT NULL, 
	input_hash TEXT NOT NULL, 
	status TEXT NOT NULL, 
	step TEXT, 
	reason TEXT, 
	waits_for INTEGER, 
	meaning JSON, 
	restarts INTEGER NOT NULL, 
	result_hash TEXT, 
	erased TEXT, 
	created_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	due_at DATETIME, 
	rank INTEGER NOT NULL, 
	lease_token TEXT, 
	lease_expires_at DATETIME, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT pk_workflow_runs PRIMARY KEY (id), 
	CONSTRAINT fk_workflow_runs_evaluation_id FOREIGN KEY(evaluation_id) REFERENCES evaluations (id), 
	CONSTRAINT fk_workflow_runs_object_id FOREIGN KEY(object_id) REFERENCES objects (id), 
	CONSTRAINT fk_workflow_runs_waits_for FOREIGN KEY(waits_for) REFERENCES actions (id), 
	CONSTRAINT uq_workflow_runs_key UNIQUE ("key")
);
CREATE TABLE workflow_values (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	hash TEXT NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_workflow_values PRIMARY KEY (id), 
	CONSTRAINT fk_workflow_values_run_id FOREIGN KEY(run_id) REFERENCES workflow_runs (id), 
	CONSTRAINT uq_workflow_values_run_id UNIQUE (run_id, hash)
);
CREATE INDEX ix_objects_fingerprint ON objects (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX ix_objects_missing ON objects (source, scope) WHERE missing_since IS NOT NULL;
CREATE INDEX ix_evaluations_alerts ON evaluations (status, decided_at, id) WHERE status = 'matched' AND backfill_id = 0;
CREATE INDEX ix_evaluations_backfill ON evaluations (backfill_id, status) WHERE backfill_id > 0;
CREATE INDEX ix_evaluations_drawn ON evaluations (watch, condition_version, should_notify, gate_chance) WHERE gate_chance < 1;
CREATE INDEX ix_evaluations_due ON evaluations (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_evaluations_held ON evaluations (held_until) WHERE held_until IS NOT NULL;
CREATE INDEX ix_evaluations_leased ON evaluations (lease_token) WHERE lease_token IS NOT NULL;
CREATE INDEX ix_evaluations_retried ON evaluations (id) WHERE attempts + outages >= 3 AND due_at IS NOT NULL;
CREATE INDEX ix_evaluations_screened ON evaluations (watch, condition_version, id) WHERE gate_chance IS NOT NULL AND should_notify IS NOT NULL;
CREATE INDEX ix_evaluations_status ON evaluations (status, watch, decided_at);
CREATE INDEX ix_evaluations_version ON evaluations (object_id, version);
CREATE INDEX ix_evaluations_watch_alerts ON evaluations (status, watch, decided_at, id) WHERE status = 'matched' AND backfill_id = 0;
CREATE INDEX ix_llm_calls_evaluation ON llm_calls (evaluation_id);
CREATE INDEX ix_llm_calls_job ON llm_calls (provider_job_id) WHERE provider_job_id IS NOT NULL;
CREATE INDEX ix_llm_calls_question ON llm_calls (question_hash);
CREATE INDEX ix_llm_calls_run ON llm_calls (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX ix_editions_closed ON editions (closed_at, id);
CREATE INDEX ix_editions_due ON editions (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_editions_leased ON editions (lease_token) WHERE lease_token IS NOT NULL;
CREATE UNIQUE INDEX ix_editions_upcoming ON editions (briefing) WHERE closed_at IS NULL;
CREATE INDEX ix_edition_items_edition ON edition_items (edition_id);
CREATE INDEX ix_actions_due ON actions (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_actions_edition ON actions (edition_id) WHERE edition_id IS NOT NULL;
CREATE INDEX ix_actions_leased ON actions (lease_token) WHERE lease_token IS NOT NULL;
CREATE INDEX ix_actions_retried ON actions (id) WHERE attempts >= 3 AND due_at IS NOT NULL;
CREATE INDEX ix_actions_state ON actions (state, id);
CREATE INDEX ix_action_items_action ON action_items (action_id);
CREATE INDEX ix_action_attempts_action ON action_attempts (action_id);
CREATE INDEX ix_action_attempts_started ON action_attempts (started_at);
CREATE INDEX ix_workflow_runs_due ON workflow_runs (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_workflow_runs_leased ON workflow_runs (lease_token) WHERE lease_token IS NOT NULL;
CREATE INDEX ix_workflow_runs_object ON workflow_runs (object_id, id);
CREATE INDEX ix_workflow_runs_status ON workflow_runs (status, workflow);
CREATE INDEX ix_checkpoints_latest ON checkpoints (run_id) WHERE state IS NOT NULL;
CREATE INDEX ix_checkpoints_run ON checkpoints (run_id, id);
CREATE INDEX ix_workflow_effects_action ON workflow_effects (action_id);
CREATE INDEX ix_approvals_pending ON approvals (id) WHERE decision IS NULL;
CREATE INDEX ix_approvals_run ON approvals (run_id);
CREATE INDEX ix_backfills_request ON backfills (request_digest);
CREATE INDEX ix_provider_jobs_due ON provider_jobs (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_provider_jobs_leased ON provider_jobs (lease_token) WHERE lease_token IS NOT NULL;
CREATE INDEX ix_boards_due ON boards (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_boards_leased ON boards (lease_token) WHERE lease_token IS NOT NULL;
CREATE INDEX ix_board_claims_board ON board_claims (board, ended_at);
CREATE INDEX ix_board_claims_due ON board_claims (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_board_claims_leased ON board_claims (lease_token) WHERE lease_token IS NOT NULL;
CREATE UNIQUE INDEX ix_board_claims_lock ON board_claims (page_id) WHERE ended_at IS NULL;
CREATE INDEX ix_board_claims_page ON board_claims (page_id, id);
CREATE INDEX ix_board_claims_run ON board_claims (run_id);
CREATE INDEX ix_feedback_object ON feedback (object_id, version);
CREATE UNIQUE INDEX ix_feedback_standing ON feedback (watch, object_id, version) WHERE undone_at IS NULL;
CREATE INDEX ix_gate_examples_watch ON gate_examples (watch, is_match, id);
CREATE INDEX ix_incidents_open ON incidents (subject) WHERE closed_at IS NULL;
CREATE INDEX ix_stops_source ON stops (source, scope, ended_at);
CREATE INDEX ix_stops_untold ON stops (id) WHERE told_at IS NULL;
CREATE INDEX ix_stops_watch ON stops (watch, ended_at);
CREATE INDEX ix_polls_due ON polls (rank, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX ix_polls_leased ON polls (lease_token) WHERE lease_token IS NOT NULL;
CREATE INDEX ix_polls_noted ON polls (id) WHERE last_error IS NOT NULL OR alarm IS NOT NULL OR warnings IS NOT NULL;
CREATE INDEX ix_poll_runs_failed ON poll_runs (id) WHERE error IS NOT NULL;
CREATE INDEX ix_poll_runs_poll ON poll_runs (poll_id, status);
CREATE INDEX ix_poll_runs_started ON poll_runs (poll_id, started_at);
CREATE INDEX ix_events_handled ON events (poll_id, handled_at, id);
CREATE INDEX ix_tallies_subject ON tallies (subject, name, part);
CREATE TRIGGER tally_objects_insert AFTER insert ON objects WHEN (new.deleted_at IS NULL) BEGIN UPDATE tallies SET total = total + 1, amount = amount + 1 * 0 WHERE new.deleted_at IS NULL AND subject = 'objects' AND name = new.source AND part = new.scope; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'objects', new.source, new.scope, 1, 1 * 0 WHERE new.deleted_at IS NULL AND changes() = 0; END;
CREATE TRIGGER tally_objects_update AFTER update ON objects WHEN ((old.deleted_at IS NULL) OR (new.deleted_at IS NULL)) AND (old.source, old.scope, 0, old.deleted_at IS NULL) IS NOT (new.source, new.scope, 0, new.deleted_at IS NULL) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * 0 WHERE old.deleted_at IS NULL AND subject = 'objects' AND name = old.source AND part = old.scope; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'objects', old.source, old.scope, -1, -1 * 0 WHERE old.deleted_at IS NULL AND changes() = 0; UPDATE tallies SET total = total + 1, amount = amount + 1 * 0 WHERE new.deleted_at IS NULL AND subject = 'objects' AND name = new.source AND part = new.scope; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'objects', new.source, new.scope, 1, 1 * 0 WHERE new.deleted_at IS NULL AND changes() = 0; END;
CREATE TRIGGER tally_objects_delete AFTER delete ON objects WHEN (old.deleted_at IS NULL) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * 0 WHERE old.deleted_at IS NULL AND subject = 'objects' AND name = old.source AND part = old.scope; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'objects', old.source, old.scope, -1, -1 * 0 WHERE old.deleted_at IS NULL AND changes() = 0; END;
CREATE TRIGGER tally_changes_insert AFTER insert ON evaluations WHEN (new.backfill_id = 0) BEGIN UPDATE tallies SET total = total + 1, amount = amount + 1 * CASE WHEN new.unread_parts > 0 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND subject = 'changes' AND name = new.watch AND part = new.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'changes', new.watch, new.status, 1, 1 * CASE WHEN new.unread_parts > 0 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND changes() = 0; END;
CREATE TRIGGER tally_changes_update AFTER update ON evaluations WHEN ((old.backfill_id = 0) OR (new.backfill_id = 0)) AND (old.watch, old.status, CASE WHEN old.unread_parts > 0 THEN 1 ELSE 0 END, old.backfill_id = 0) IS NOT (new.watch, new.status, CASE WHEN new.unread_parts > 0 THEN 1 ELSE 0 END, new.backfill_id = 0) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * CASE WHEN old.unread_parts > 0 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND subject = 'changes' AND name = old.watch AND part = old.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'changes', old.watch, old.status, -1, -1 * CASE WHEN old.unread_parts > 0 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND changes() = 0; UPDATE tallies SET total = total + 1, amount = amount + 1 * CASE WHEN new.unread_parts > 0 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND subject = 'changes' AND name = new.watch AND part = new.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'changes', new.watch, new.status, 1, 1 * CASE WHEN new.unread_parts > 0 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND changes() = 0; END;
CREATE TRIGGER tally_changes_delete AFTER delete ON evaluations WHEN (old.backfill_id = 0) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * CASE WHEN old.unread_parts > 0 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND subject = 'changes' AND name = old.watch AND part = old.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'changes', old.watch, old.status, -1, -1 * CASE WHEN old.unread_parts > 0 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND changes() = 0; END;
CREATE TRIGGER tally_screened_insert AFTER insert ON evaluations WHEN (new.backfill_id = 0 AND new.gate_chance IS NOT NULL AND new.condition_version IS NOT NULL) BEGIN UPDATE tallies SET total = total + 1, amount = amount + 1 * CASE WHEN new.gate_chance < 1 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND new.gate_chance IS NOT NULL AND new.condition_version IS NOT NULL AND subject = 'screened' AND name = new.watch AND part = new.condition_version || CASE WHEN new.should_notify THEN ' match' WHEN NOT new.should_notify THEN ' other' WHEN new.stage = 'gate' THEN ' skip' ELSE ' waiting' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'screened', new.watch, new.condition_version || CASE WHEN new.should_notify THEN ' match' WHEN NOT new.should_notify THEN ' other' WHEN new.stage = 'gate' THEN ' skip' ELSE ' waiting' END, 1, 1 * CASE WHEN new.gate_chance < 1 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND new.gate_chance IS NOT NULL AND new.condition_version IS NOT NULL AND changes() = 0; END;
CREATE TRIGGER tally_screened_update AFTER update ON evaluations WHEN ((old.backfill_id = 0 AND old.gate_chance IS NOT NULL AND old.condition_version IS NOT NULL) OR (new.backfill_id = 0 AND new.gate_chance IS NOT NULL AND new.condition_version IS NOT NULL)) AND (old.watch, old.condition_version || CASE WHEN old.should_notify THEN ' match' WHEN NOT old.should_notify THEN ' other' WHEN old.stage = 'gate' THEN ' skip' ELSE ' waiting' END, CASE WHEN old.gate_chance < 1 THEN 1 ELSE 0 END, old.backfill_id = 0 AND old.gate_chance IS NOT NULL AND old.condition_version IS NOT NULL) IS NOT (new.watch, new.condition_version || CASE WHEN new.should_notify THEN ' match' WHEN NOT new.should_notify THEN ' other' WHEN new.stage = 'gate' THEN ' skip' ELSE ' waiting' END, CASE WHEN new.gate_chance < 1 THEN 1 ELSE 0 END, new.backfill_id = 0 AND new.gate_chance IS NOT NULL AND new.condition_version IS NOT NULL) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * CASE WHEN old.gate_chance < 1 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND old.gate_chance IS NOT NULL AND old.condition_version IS NOT NULL AND subject = 'screened' AND name = old.watch AND part = old.condition_version || CASE WHEN old.should_notify THEN ' match' WHEN NOT old.should_notify THEN ' other' WHEN old.stage = 'gate' THEN ' skip' ELSE ' waiting' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'screened', old.watch, old.condition_version || CASE WHEN old.should_notify THEN ' match' WHEN NOT old.should_notify THEN ' other' WHEN old.stage = 'gate' THEN ' skip' ELSE ' waiting' END, -1, -1 * CASE WHEN old.gate_chance < 1 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND old.gate_chance IS NOT NULL AND old.condition_version IS NOT NULL AND changes() = 0; UPDATE tallies SET total = total + 1, amount = amount + 1 * CASE WHEN new.gate_chance < 1 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND new.gate_chance IS NOT NULL AND new.condition_version IS NOT NULL AND subject = 'screened' AND name = new.watch AND part = new.condition_version || CASE WHEN new.should_notify THEN ' match' WHEN NOT new.should_notify THEN ' other' WHEN new.stage = 'gate' THEN ' skip' ELSE ' waiting' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'screened', new.watch, new.condition_version || CASE WHEN new.should_notify THEN ' match' WHEN NOT new.should_notify THEN ' other' WHEN new.stage = 'gate' THEN ' skip' ELSE ' waiting' END, 1, 1 * CASE WHEN new.gate_chance < 1 THEN 1 ELSE 0 END WHERE new.backfill_id = 0 AND new.gate_chance IS NOT NULL AND new.condition_version IS NOT NULL AND changes() = 0; END;
CREATE TRIGGER tally_screened_delete AFTER delete ON evaluations WHEN (old.backfill_id = 0 AND old.gate_chance IS NOT NULL AND old.condition_version IS NOT NULL) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * CASE WHEN old.gate_chance < 1 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND old.gate_chance IS NOT NULL AND old.condition_version IS NOT NULL AND subject = 'screened' AND name = old.watch AND part = old.condition_version || CASE WHEN old.should_notify THEN ' match' WHEN NOT old.should_notify THEN ' other' WHEN old.stage = 'gate' THEN ' skip' ELSE ' waiting' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'screened', old.watch, old.condition_version || CASE WHEN old.should_notify THEN ' match' WHEN NOT old.should_notify THEN ' other' WHEN old.stage = 'gate' THEN ' skip' ELSE ' waiting' END, -1, -1 * CASE WHEN old.gate_chance < 1 THEN 1 ELSE 0 END WHERE old.backfill_id = 0 AND old.gate_chance IS NOT NULL AND old.condition_version IS NOT NULL AND changes() = 0; END;
CREATE TRIGGER tally_calls_insert AFTER insert ON llm_calls WHEN (new.watch IS NOT NULL) BEGIN UPDATE tallies SET total = total + 1, amount = amount + 1 * coalesce(new.cost_usd, 0) WHERE new.watch IS NOT NULL AND subject = 'calls' AND name = new.watch AND part = CASE WHEN new.cost_usd IS NOT NULL THEN 'priced' WHEN new.status = 'outage' THEN 'outage' ELSE 'unpriced' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'calls', new.watch, CASE WHEN new.cost_usd IS NOT NULL THEN 'priced' WHEN new.status = 'outage' THEN 'outage' ELSE 'unpriced' END, 1, 1 * coalesce(new.cost_usd, 0) WHERE new.watch IS NOT NULL AND changes() = 0; END;
CREATE TRIGGER tally_calls_update AFTER update ON llm_calls WHEN ((old.watch IS NOT NULL) OR (new.watch IS NOT NULL)) AND (old.watch, CASE WHEN old.cost_usd IS NOT NULL THEN 'priced' WHEN old.status = 'outage' THEN 'outage' ELSE 'unpriced' END, coalesce(old.cost_usd, 0), old.watch IS NOT NULL) IS NOT (new.watch, CASE WHEN new.cost_usd IS NOT NULL THEN 'priced' WHEN new.status = 'outage' THEN 'outage' ELSE 'unpriced' END, coalesce(new.cost_usd, 0), new.watch IS NOT NULL) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * coalesce(old.cost_usd, 0) WHERE old.watch IS NOT NULL AND subject = 'calls' AND name = old.watch AND part = CASE WHEN old.cost_usd IS NOT NULL THEN 'priced' WHEN old.status = 'outage' THEN 'outage' ELSE 'unpriced' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'calls', old.watch, CASE WHEN old.cost_usd IS NOT NULL THEN 'priced' WHEN old.status = 'outage' THEN 'outage' ELSE 'unpriced' END, -1, -1 * coalesce(old.cost_usd, 0) WHERE old.watch IS NOT NULL AND changes() = 0; UPDATE tallies SET total = total + 1, amount = amount + 1 * coalesce(new.cost_usd, 0) WHERE new.watch IS NOT NULL AND subject = 'calls' AND name = new.watch AND part = CASE WHEN new.cost_usd IS NOT NULL THEN 'priced' WHEN new.status = 'outage' THEN 'outage' ELSE 'unpriced' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'calls', new.watch, CASE WHEN new.cost_usd IS NOT NULL THEN 'priced' WHEN new.status = 'outage' THEN 'outage' ELSE 'unpriced' END, 1, 1 * coalesce(new.cost_usd, 0) WHERE new.watch IS NOT NULL AND changes() = 0; END;
CREATE TRIGGER tally_calls_delete AFTER delete ON llm_calls WHEN (old.watch IS NOT NULL) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * coalesce(old.cost_usd, 0) WHERE old.watch IS NOT NULL AND subject = 'calls' AND name = old.watch AND part = CASE WHEN old.cost_usd IS NOT NULL THEN 'priced' WHEN old.status = 'outage' THEN 'outage' ELSE 'unpriced' END; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'calls', old.watch, CASE WHEN old.cost_usd IS NOT NULL THEN 'priced' WHEN old.status = 'outage' THEN 'outage' ELSE 'unpriced' END, -1, -1 * coalesce(old.cost_usd, 0) WHERE old.watch IS NOT NULL AND changes() = 0; END;
CREATE TRIGGER tally_sends_insert AFTER insert ON actions WHEN (new.destination <> '') BEGIN UPDATE tallies SET total = total + 1, amount = amount + 1 * 0 WHERE new.destination <> '' AND subject = 'sends' AND name = new.destination AND part = new.state; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'sends', new.destination, new.state, 1, 1 * 0 WHERE new.destination <> '' AND changes() = 0; END;
CREATE TRIGGER tally_sends_update AFTER update ON actions WHEN ((old.destination <> '') OR (new.destination <> '')) AND (old.destination, old.state, 0, old.destination <> '') IS NOT (new.destination, new.state, 0, new.destination <> '') BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * 0 WHERE old.destination <> '' AND subject = 'sends' AND name = old.destination AND part = old.state; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'sends', old.destination, old.state, -1, -1 * 0 WHERE old.destination <> '' AND changes() = 0; UPDATE tallies SET total = total + 1, amount = amount + 1 * 0 WHERE new.destination <> '' AND subject = 'sends' AND name = new.destination AND part = new.state; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'sends', new.destination, new.state, 1, 1 * 0 WHERE new.destination <> '' AND changes() = 0; END;
CREATE TRIGGER tally_sends_delete AFTER delete ON actions WHEN (old.destination <> '') BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * 0 WHERE old.destination <> '' AND subject = 'sends' AND name = old.destination AND part = old.state; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'sends', old.destination, old.state, -1, -1 * 0 WHERE old.destination <> '' AND changes() = 0; END;
CREATE TRIGGER tally_runs_insert AFTER insert ON workflow_runs WHEN (TRUE) BEGIN UPDATE tallies SET total = total + 1, amount = amount + 1 * 0 WHERE TRUE AND subject = 'runs' AND name = new.workflow AND part = new.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'runs', new.workflow, new.status, 1, 1 * 0 WHERE TRUE AND changes() = 0; END;
CREATE TRIGGER tally_runs_update AFTER update ON workflow_runs WHEN ((TRUE) OR (TRUE)) AND (old.workflow, old.status, 0, TRUE) IS NOT (new.workflow, new.status, 0, TRUE) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * 0 WHERE TRUE AND subject = 'runs' AND name = old.workflow AND part = old.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'runs', old.workflow, old.status, -1, -1 * 0 WHERE TRUE AND changes() = 0; UPDATE tallies SET total = total + 1, amount = amount + 1 * 0 WHERE TRUE AND subject = 'runs' AND name = new.workflow AND part = new.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'runs', new.workflow, new.status, 1, 1 * 0 WHERE TRUE AND changes() = 0; END;
CREATE TRIGGER tally_runs_delete AFTER delete ON workflow_runs WHEN (TRUE) BEGIN UPDATE tallies SET total = total + -1, amount = amount + -1 * 0 WHERE TRUE AND subject = 'runs' AND name = old.workflow AND part = old.status; INSERT INTO tallies (subject, name, part, total, amount) SELECT 'runs', old.workflow, old.status, -1, -1 * 0 WHERE TRUE AND changes() = 0; END;
COMMIT;
