"""What a bot senses, and what each part of an order makes it do. A robot's driver runs the same code."""
