-- What `attachments index` found out about an attachment. The verified copy itself is `attachments.local_path`.
CREATE TABLE attachment_checks (
  attachment_id TEXT PRIMARY KEY,
  message_id TEXT NOT NULL,
  -- How the copy was tied to the attachment. Null if there is no copy.
  matched_by TEXT,
  -- JSON: files that only share the attachment's name. They are never opened.
  candidates TEXT NOT NULL,
  -- The copy's size and time, and the version of the reader. While it stays the same, the copy is not read again.
  signature TEXT,
  -- Why the copy's text is not indexed, as a code and in words.
  skipped TEXT,
  detail TEXT,
  -- Null unless the text is indexed.
  characters INTEGER,
  truncated INTEGER NOT NULL
) STRICT;

-- A file's text in reading order. A passage never spans two pages, slides or sheets.
CREATE TABLE attachment_passages (
  -- The row in the search index.
  seq INTEGER PRIMARY KEY,
  attachment_id TEXT NOT NULL,
  message_id TEXT NOT NULL,
  -- Such as `page 3` or `sheet Budget`. Null where the format has no such places.
  location TEXT,
  text TEXT NOT NULL
) STRICT;

CREATE INDEX attachment_passages_by_attachment ON attachment_passages (attachment_id);

-- Holds no text of its own. Its tokens come from src/text/index-terms.ts.
CREATE VIRTUAL TABLE attachment_passages_fts USING fts5 (
  text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TRIGGER attachment_deleted AFTER DELETE ON attachments BEGIN
  DELETE FROM attachment_checks WHERE attachment_id = old.id;
  DELETE FROM attachment_passages WHERE attachment_id = old.id;
END;

CREATE TRIGGER attachment_passage_deleted AFTER DELETE ON attachment_passages BEGIN
  DELETE FROM attachment_passages_fts WHERE rowid = old.seq;
END;
