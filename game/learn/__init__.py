"""Review, analysis, puzzles and lessons."""
