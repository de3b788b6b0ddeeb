-- Rows are only added. An event that no longer follows from the messages is marked as retracted.
CREATE TABLE ledger_events (
  id TEXT PRIMARY KEY,
  item_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  -- The engine that claimed it, or who made the correction: 'user' or 'agent'.
  source TEXT NOT NULL,
  -- Null for a correction.
  message_id TEXT,
  conversation_id TEXT,
  -- The message's send time and row, which order the fold.
  at INTEGER NOT NULL,
  message_seq INTEGER,
  -- When it became true: later than `at` for a reaction.
  effective_at INTEGER NOT NULL,
  body TEXT NOT NULL,
  recorded_at INTEGER NOT NULL,
  retracted_at INTEGER,
  -- Rises with each write to the ledger, so a reader can ask what was added or retracted since it last looked.
  step INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX ledger_events_by_item ON ledger_events (item_id, body ->> '$.change.owner.id');
CREATE INDEX ledger_events_by_message ON ledger_events (message_id);
CREATE INDEX ledger_events_by_time ON ledger_events (at, kind, item_id);
CREATE INDEX ledger_events_by_effect ON ledger_events (effective_at) WHERE effective_at != at;
CREATE INDEX ledger_events_by_step ON ledger_events (step);
CREATE INDEX ledger_events_by_due ON ledger_events (body ->> '$.change.due', item_id)
  WHERE body ->> '$.change.due' IS NOT NULL;

CREATE TABLE digest_snapshots (
  id TEXT PRIMARY KEY,
  scope_type TEXT NOT NULL,
  scope_id TEXT NOT NULL,
  window_start INTEGER,
  window_end INTEGER NOT NULL,
  generated_at INTEGER NOT NULL,
  summary TEXT NOT NULL,
  structured_json TEXT NOT NULL,
  source_message_ids TEXT NOT NULL,
  previous_snapshot_id TEXT,
  -- How far the ledger and the messages had come.
  ledger_step INTEGER NOT NULL DEFAULT 0,
  message_seq INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX digest_snapshots_by_scope ON digest_snapshots (scope_type, scope_id, window_end);

-- Forgetting a message removes the snapshots that cite it.
CREATE TABLE snapshot_messages (
  snapshot_id TEXT NOT NULL,
  message_id TEXT NOT NULL,
  PRIMARY KEY (snapshot_id, message_id)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER snapshot_forgets AFTER DELETE ON snapshot_messages BEGIN
  DELETE FROM digest_snapshots WHERE id = old.snapshot_id;
END;

CREATE TRIGGER snapshot_removed AFTER DELETE ON digest_snapshots BEGIN
  DELETE FROM snapshot_messages WHERE snapshot_id = old.id;
END;

-- What any engine read in a message lapses as soon as its words change. What still follows is claimed again.
CREATE TRIGGER ledger_follows_edits AFTER UPDATE OF text, deleted_timestamp ON messages
WHEN old.text != new.text OR old.deleted_timestamp IS NOT new.deleted_timestamp BEGIN
  INSERT INTO meta VALUES ('ledger_step', 1) ON CONFLICT DO UPDATE SET value = value + 1;
  UPDATE ledger_events
  SET retracted_at = new.ingestion_timestamp, step = (SELECT value FROM meta WHERE key = 'ledger_step')
  WHERE message_id = new.id AND retracted_at IS NULL;
  DELETE FROM model_progress WHERE message_id = new.id;
END;
