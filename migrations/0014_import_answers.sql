-- client_id is the one that the import's file printed. answers is JSON: what the user said where the files
-- could not tell one event from two, or one account from another.
ALTER TABLE imports ADD COLUMN client_id TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN answers TEXT NOT NULL DEFAULT '{}';
