"""What is stored about a learner."""
