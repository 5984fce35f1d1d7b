"""The service worker, and what it keeps for a device with no network."""
