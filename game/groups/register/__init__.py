"""Finding the pupils' names in a register, as a teacher pastes it or a school exports it."""
