-- The messages that a model has read. While `revision` is the message's own, the model's reading stands in for the
-- built-in engine's.
CREATE TABLE model_progress (
  engine TEXT NOT NULL,
  message_id TEXT NOT NULL,
  revision INTEGER NOT NULL,
  -- JSON: the people whose check marks the model saw on it.
  checks TEXT NOT NULL DEFAULT '[]',
  PRIMARY KEY (message_id, engine)
) STRICT, WITHOUT ROWID;

-- Every time that chat text was handed to a model or an agent.
CREATE TABLE audit (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  -- An engine's name, or the agent's.
  recipient TEXT NOT NULL,
  purpose TEXT NOT NULL,
  outcome TEXT NOT NULL,
  messages INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  -- How many secrets were masked.
  masked INTEGER NOT NULL,
  -- Exactly what was sent. Only the latest calls keep it.
  sent TEXT
) STRICT;

CREATE TABLE audit_messages (
  audit_id INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  PRIMARY KEY (audit_id, message_id)
) STRICT, WITHOUT ROWID;

-- Forgetting a message erases the text of the calls that carried it. That they were made stays on record.
CREATE TRIGGER audit_forgets AFTER DELETE ON audit_messages BEGIN
  UPDATE audit SET sent = NULL WHERE id = old.audit_id AND sent IS NOT NULL;
END;
