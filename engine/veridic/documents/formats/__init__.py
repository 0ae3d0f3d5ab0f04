"""One reader for each kind of file. Each gives blocks, and is imported when its kind is met."""
