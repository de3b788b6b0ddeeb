-- JSON that says what a sync did when the entry's file went missing. Null while the file is there.
ALTER TABLE memory_sync ADD COLUMN absence TEXT;

-- Format 9 has it in file_hash, after the hash and a space.
UPDATE memory_sync
SET absence = substr(file_hash, instr(file_hash, ' ') + 1), file_hash = substr(file_hash, 1, instr(file_hash, ' ') - 1)
WHERE instr(file_hash, ' ');
