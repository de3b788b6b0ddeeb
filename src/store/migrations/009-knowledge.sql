-- What a scan of the messages found. It can be made again from them at any time.
CREATE TABLE kb_mentions (
  message_id TEXT NOT NULL,
  -- Such as 'ticket:PAY-2041' or 'tool:Redis'.
  subject TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  sender_id TEXT,
  at INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  PRIMARY KEY (message_id, subject)
) STRICT, WITHOUT ROWID;

CREATE TABLE kb_lessons (
  conversation_id TEXT NOT NULL,
  id TEXT NOT NULL,
  at INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (conversation_id, id)
) STRICT, WITHOUT ROWID;

-- A lesson quotes several messages, and without one of them the rest may read differently.
CREATE TRIGGER kb_follows_removal AFTER DELETE ON messages BEGIN
  DELETE FROM kb_lessons WHERE conversation_id = old.conversation_id;
  DELETE FROM meta WHERE key = 'kb_scan';
END;

-- Hashes of the pages that were up to date after the last build, so that the next need not open them.
CREATE TABLE kb_folders (path TEXT PRIMARY KEY, stamps TEXT NOT NULL) STRICT;

-- Numbered sets of cited claims: a model's summary of a page, or a version of a colleague's skill.
CREATE TABLE claim_sets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  owner TEXT NOT NULL,
  version INTEGER NOT NULL,
  -- A hash of what it was made from.
  basis TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  in_use INTEGER NOT NULL,
  UNIQUE (owner, version)
) STRICT;

CREATE TABLE claims (id INTEGER PRIMARY KEY AUTOINCREMENT, set_id INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE INDEX claims_by_set ON claims (set_id);

CREATE TABLE claim_messages (
  claim_id INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  PRIMARY KEY (claim_id, message_id)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER claim_forgets AFTER DELETE ON claim_messages BEGIN
  DELETE FROM claims WHERE id = old.claim_id;
END;

CREATE TRIGGER claim_removed AFTER DELETE ON claims BEGIN
  DELETE FROM claim_messages WHERE claim_id = old.id;
END;

CREATE TRIGGER claim_set_removed AFTER DELETE ON claim_sets BEGIN
  DELETE FROM claims WHERE set_id = old.id;
END;

CREATE INDEX claim_messages_by_message ON claim_messages (message_id);

-- No copy of a message's words outlasts them. The next scan finds the lessons that still hold.
CREATE TRIGGER kb_follows_edits AFTER UPDATE OF text, deleted_timestamp ON messages
WHEN old.text != new.text OR old.deleted_timestamp IS NOT new.deleted_timestamp BEGIN
  DELETE FROM kb_lessons WHERE conversation_id = new.conversation_id AND instr(body, new.id);
  DELETE FROM claim_messages WHERE message_id = new.id AND new.deleted_timestamp IS NOT NULL;
END;
