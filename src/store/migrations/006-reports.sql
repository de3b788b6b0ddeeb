-- Activity reports. One that has not been delivered waits in the outbox.
CREATE TABLE reports (
  id TEXT PRIMARY KEY,
  created_at INTEGER NOT NULL,
  -- In the data folder's reports/.
  file_name TEXT NOT NULL,
  -- JSON, not Markdown, so that a conversation barred later can still be left out.
  content TEXT NOT NULL,
  delivered_at INTEGER
) STRICT;

-- Where a report's text comes from. The message is null when Teams' feed names one that is not cached.
CREATE TABLE report_sources (
  report_id TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  message_id TEXT
) STRICT;

CREATE INDEX report_sources_by_report ON report_sources (report_id);

CREATE TRIGGER report_forgets AFTER DELETE ON report_sources BEGIN
  DELETE FROM reports WHERE id = old.report_id;
END;
