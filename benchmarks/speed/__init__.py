"""How fast Six Dots is. `python -m benchmarks.speed --help` lists the parts."""
