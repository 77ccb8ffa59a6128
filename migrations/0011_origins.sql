-- Where an import's file came from. segments is a list joined by commas. It is blank, and the period null,
-- for a file that does not say. The defaults are for older rows, until the next migration fills them in.
ALTER TABLE imports ADD COLUMN institution TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN segments TEXT NOT NULL DEFAULT '';
ALTER TABLE imports ADD COLUMN period_from DATE;
ALTER TABLE imports ADD COLUMN period_to DATE;
