"""The rule language, and the Datalog that runs it."""
