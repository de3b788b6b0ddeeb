-- Rows are only added. An event that no longer follows from the messages is marked as retracted.
CREATE TABLE ledger_events (
  id TEXT PRIMARY KEY,
  item_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  -- The engine that claimed it.
  source TEXT NOT NULL,
  message_id TEXT,
  conversation_id TEXT,
  -- The message's send time and row, which order the fold.
  at INTEGER NOT NULL,
  message_seq INTEGER,
  -- When it became true: later than `at` for a reaction.
  effective_at INTEGER NOT NULL,
  body TEXT NOT NULL,
  recorded_at INTEGER NOT NULL,
  retracted_at INTEGER
) STRICT;

CREATE INDEX ledger_events_by_item ON ledger_events (item_id);
CREATE INDEX ledger_events_by_message ON ledger_events (message_id);
CREATE INDEX ledger_events_by_time ON ledger_events (at);
CREATE INDEX ledger_events_by_effect ON ledger_events (effective_at) WHERE effective_at != at;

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
  previous_snapshot_id TEXT
) STRICT;
