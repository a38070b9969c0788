"""Every write to the record. Each runs in one `change`, and refuses by raising a `RuleError`."""
