"""The Hall of Fame: saved streaks and their boards."""
