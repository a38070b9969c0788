"""Cockpit, in its two forms: F-3, and F-1 with the control panel, weather and pit stops."""
