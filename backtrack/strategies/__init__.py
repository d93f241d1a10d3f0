"""General search strategies, each written once over a small description of a problem."""
