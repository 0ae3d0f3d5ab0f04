"""Tests in a real browser. As a package, they share one, and it is gone before other tests start event loops."""
