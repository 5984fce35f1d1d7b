"""The workings of `game.sim.solver`. Only `results` may be imported as a server starts."""
