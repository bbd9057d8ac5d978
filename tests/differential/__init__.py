"""Random problems, solved by Mab and by Popeye. See docs/testing.md."""
