"""Says each cell of a table as a sentence, with its headings, unit and scale."""
