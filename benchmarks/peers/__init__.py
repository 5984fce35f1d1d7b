"""The servers that Six Dots is measured beside. Each takes `serve --port N`."""
