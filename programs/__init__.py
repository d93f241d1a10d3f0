"""Someone's unchanged program as a solver: guess how to call it, call it, read its answer."""
