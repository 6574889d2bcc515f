"""What the compiled loops of both studies are made of."""
