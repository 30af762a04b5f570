"""The generators of the bundled levels. scripts/make-levels runs them."""
