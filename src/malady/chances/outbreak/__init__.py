"""An outbreak's forecast: one victim's chain seen once a period, and head counts moved along it."""
