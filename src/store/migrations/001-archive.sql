-- Times are epoch milliseconds. Ids are derived in src/ids.ts; `external_id` is the source's own.

CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (
  id TEXT PRIMARY KEY,
  tenant_id TEXT,
  me_id TEXT
) STRICT;

CREATE TABLE people (
  id TEXT PRIMARY KEY,
  account_id TEXT NOT NULL,
  external_id TEXT NOT NULL,
  display_name TEXT,
  email_or_upn TEXT,
  aliases TEXT NOT NULL DEFAULT '[]',
  from_profile INTEGER NOT NULL DEFAULT 0,
  -- The name under which the search index holds this person's messages.
  indexed_name TEXT
) STRICT;

CREATE TABLE conversations (
  id TEXT PRIMARY KEY,
  account_id TEXT NOT NULL,
  external_id TEXT NOT NULL,
  type TEXT NOT NULL CHECK (type IN ('chat', 'group_chat', 'channel', 'meeting', 'unknown')),
  -- What is shown; worked out from the topic, the team and the participants.
  title TEXT NOT NULL DEFAULT '',
  topic TEXT,
  fallback_title TEXT,
  participants TEXT NOT NULL DEFAULT '[]',
  team_id TEXT,
  team_name TEXT,
  channel_name TEXT,
  group_id TEXT,
  created_at INTEGER,
  last_activity_at INTEGER,
  read_until INTEGER,
  version INTEGER NOT NULL,
  -- The title under which the search index holds this conversation's messages.
  indexed_title TEXT
) STRICT;

CREATE TABLE messages (
  -- The row in the search index.
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  external_id TEXT,
  conversation_id TEXT NOT NULL,
  parent_message_id TEXT,
  thread_id TEXT NOT NULL,
  reply_to_id TEXT,
  sender_id TEXT,
  sender_name TEXT,
  timestamp INTEGER NOT NULL,
  edited_timestamp INTEGER,
  deleted_timestamp INTEGER,
  message_type TEXT NOT NULL,
  kind TEXT NOT NULL,
  noise TEXT,
  -- The sender's own words.
  text TEXT NOT NULL,
  -- What search looks at: the text, link targets and previews.
  normalized_text TEXT NOT NULL,
  -- JSON: urls, mentions, quotes and reactions. Null when there are none.
  details TEXT,
  raw_source TEXT NOT NULL,
  source_backend TEXT NOT NULL,
  source_record_id TEXT NOT NULL,
  source_version INTEGER NOT NULL,
  source_fidelity INTEGER NOT NULL,
  content_hash INTEGER NOT NULL,
  -- Counts changes across the whole archive, so a reader can ask what is new to it.
  revision INTEGER NOT NULL,
  ingestion_timestamp INTEGER NOT NULL
) STRICT;

CREATE INDEX messages_by_time ON messages (timestamp);
CREATE INDEX messages_by_conversation ON messages (conversation_id, timestamp);
CREATE INDEX messages_by_revision ON messages (revision);
CREATE INDEX messages_by_parent ON messages (parent_message_id) WHERE parent_message_id IS NOT NULL;
CREATE INDEX messages_by_reply ON messages (reply_to_id) WHERE reply_to_id IS NOT NULL;
CREATE INDEX messages_by_link ON messages (conversation_id, text) WHERE text GLOB 'http*';

-- What a message said before it was edited or deleted.
CREATE TABLE message_revisions (
  message_id TEXT NOT NULL,
  written_at INTEGER NOT NULL,
  text TEXT NOT NULL,
  raw_source TEXT NOT NULL,
  PRIMARY KEY (message_id, written_at, text)
) STRICT;

-- Quotes whose words are in the search index because their original is not in the archive.
CREATE TABLE orphan_quotes (
  message_id TEXT NOT NULL,
  original_id TEXT NOT NULL,
  PRIMARY KEY (message_id, original_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE attachments (
  id TEXT PRIMARY KEY,
  message_id TEXT NOT NULL,
  name TEXT NOT NULL,
  type TEXT,
  url TEXT,
  local_path TEXT,
  mime_type TEXT,
  size INTEGER,
  availability TEXT NOT NULL CHECK (availability IN ('metadata_only', 'local', 'remote', 'unresolved'))
) STRICT;

CREATE INDEX attachments_by_message ON attachments (message_id);

CREATE TABLE activity (
  id TEXT PRIMARY KEY,
  account_id TEXT NOT NULL,
  type TEXT NOT NULL,
  subtype TEXT,
  conversation_id TEXT,
  message_id TEXT,
  actor_id TEXT,
  timestamp INTEGER NOT NULL,
  is_read INTEGER
) STRICT;

CREATE TABLE ingestion_state (
  backend TEXT NOT NULL,
  source_path TEXT NOT NULL,
  -- '*' when the checkpoint covers every conversation of the source.
  conversation_id TEXT NOT NULL DEFAULT '*',
  extractor_version TEXT NOT NULL,
  live INTEGER NOT NULL,
  checkpoint TEXT,
  messages INTEGER NOT NULL,
  losses TEXT NOT NULL,
  last_ingested_at INTEGER NOT NULL,
  PRIMARY KEY (backend, source_path, conversation_id)
) STRICT;

-- Holds no text of its own. Its tokens come from src/text/index-terms.ts.
CREATE VIRTUAL TABLE messages_fts USING fts5 (
  text, sender, conversation, attachments, quoted,
  content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- Each flush of pending tokens makes a segment that must later be merged. The default flushes every megabyte.
INSERT INTO messages_fts (messages_fts, rank) VALUES ('hashsize', 8000000);

-- Files and folders written outside the data folder, which erasing cannot reach and must name.
CREATE TABLE exports (
  path TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  written_at INTEGER NOT NULL
) STRICT;
