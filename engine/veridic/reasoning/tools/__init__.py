"""What rule writers use: examples, explanations, the template and the reference."""
