"""What is read about a learner."""
