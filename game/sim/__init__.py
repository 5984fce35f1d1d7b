"""The rules of Sim and the programs that play it. No Django; randomness is passed in."""
