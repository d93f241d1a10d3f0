"""Right and broken programs on which `twofold check` is measured. All labels are model-labelled."""
