-- What the user has erased, so that an ingest does not bring it back. These tables hold derived ids and no names.

-- A message is forgotten if it meets every condition of a rule that is not null.
CREATE TABLE forget_rules (
  id TEXT PRIMARY KEY,
  conversation TEXT,
  -- JSON: one person has an id in each account.
  people TEXT,
  before INTEGER,
  created_at INTEGER NOT NULL
) STRICT;

-- A quote may give nothing but its original's id. `rule` is 'deleted' if only the text was erased.
CREATE TABLE forgotten_messages (id TEXT PRIMARY KEY, rule TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Conversations that a pattern of `ingest.exclude` has matched. Their titles are not kept to match again.
CREATE TABLE exclusions (id TEXT NOT NULL, pattern TEXT NOT NULL, PRIMARY KEY (id, pattern)) STRICT, WITHOUT ROWID;
