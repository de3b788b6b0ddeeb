-- With these, a filter on the sender or on mentions opens only the messages that pass it.
CREATE INDEX messages_by_sender ON messages (sender_id, timestamp);
CREATE INDEX messages_with_mentions ON messages (details ->> 'mentions') WHERE instr(details, '"mentions"') > 0;
