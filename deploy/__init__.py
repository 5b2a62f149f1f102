"""Getting Cardbooth onto a laptop. Only the builder of bundles may use more than the standard library."""
