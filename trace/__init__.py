"""Recording a search tree."""
