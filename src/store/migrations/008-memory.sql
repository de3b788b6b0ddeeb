-- An entry's words live only in its versions, and the highest version is the current one.
CREATE TABLE memory_entries (
  id TEXT PRIMARY KEY,
  -- An archive is a long write-up of one piece of work. It is never published.
  kind TEXT NOT NULL CHECK (kind IN ('entry', 'archive')),
  status TEXT NOT NULL CHECK (status IN ('draft', 'published', 'discarded')),
  origin TEXT NOT NULL CHECK (origin IN ('user', 'agent', 'chat', 'note', 'shared')),
  -- Null for the user's own.
  author TEXT,
  -- The entry that this one is the other side of, after a conflict in the shared folder.
  conflict_of TEXT,
  -- The name of the skill that was made from it.
  skill TEXT,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE memory_versions (
  -- The row in the search index.
  seq INTEGER PRIMARY KEY,
  entry_id TEXT NOT NULL,
  version INTEGER NOT NULL,
  saved_at INTEGER NOT NULL,
  -- What made this version, in our own words.
  change TEXT NOT NULL,
  -- JSON: title, problem, solution, tags and the other fields.
  content TEXT NOT NULL,
  UNIQUE (entry_id, version)
) STRICT;

CREATE TABLE memory_citations (
  version_seq INTEGER NOT NULL,
  -- Both are null for a colleague's quote of a message that this archive lacks.
  message_id TEXT,
  conversation_id TEXT,
  -- The message as it read when it was cited, which shows a later edit.
  text TEXT NOT NULL,
  -- Other words that came from it: a model's paraphrase, or its text before an edit.
  derived TEXT NOT NULL,
  -- Whether the version's own fields repeat any of those words.
  copied INTEGER NOT NULL,
  -- Whether the user has seen this quote when publishing.
  approved INTEGER NOT NULL,
  -- JSON: the quote as it came from the shared folder.
  shared TEXT
) STRICT;

CREATE INDEX memory_citations_by_version ON memory_citations (version_seq);

-- The quality score is a fold over these.
CREATE TABLE memory_signals (
  entry_id TEXT NOT NULL,
  -- A second signal with the same key replaces the first.
  key TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('rating', 'use', 'pin', 'unpin', 'revive')),
  at INTEGER NOT NULL,
  rating INTEGER,
  comment TEXT,
  PRIMARY KEY (entry_id, key)
) STRICT;

-- What an automatic draft was last made from, as a hash. It outlives the entry, so a deleted draft stays deleted.
CREATE TABLE memory_sources (
  entry_id TEXT PRIMARY KEY,
  signature TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Hashes of both sides as the last sync left them. It outlives the entry, so the next sync can withdraw its file.
CREATE TABLE memory_sync (
  folder TEXT NOT NULL,
  entry_id TEXT NOT NULL,
  local_hash TEXT NOT NULL,
  file_hash TEXT NOT NULL,
  is_mine INTEGER NOT NULL,
  PRIMARY KEY (folder, entry_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE memory_profile (
  id TEXT PRIMARY KEY,
  text TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  -- Null for a lasting note.
  expires_at INTEGER
) STRICT;

-- Holds no text of its own. Its tokens come from src/text/index-terms.ts.
CREATE VIRTUAL TABLE memory_fts USING fts5 (
  head, body, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- Forgetting a message erases every version that repeats its words.
CREATE TRIGGER memory_citation_deleted AFTER DELETE ON memory_citations WHEN old.copied BEGIN
  DELETE FROM memory_versions WHERE seq = old.version_seq;
END;

-- An entry that falls back to an earlier version must be reviewed again.
CREATE TRIGGER memory_version_deleted AFTER DELETE ON memory_versions BEGIN
  DELETE FROM memory_fts WHERE rowid = old.seq;
  DELETE FROM memory_citations WHERE version_seq = old.seq;
  UPDATE memory_entries SET status = 'draft' WHERE id = old.entry_id AND status = 'published'
    AND NOT EXISTS (SELECT 1 FROM memory_versions WHERE entry_id = old.entry_id AND version > old.version);
  DELETE FROM memory_entries WHERE id = old.entry_id
    AND NOT EXISTS (SELECT 1 FROM memory_versions WHERE entry_id = old.entry_id);
END;

CREATE TRIGGER memory_entry_deleted AFTER DELETE ON memory_entries BEGIN
  DELETE FROM memory_signals WHERE entry_id = old.id;
END;
