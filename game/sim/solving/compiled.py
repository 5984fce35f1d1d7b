"""`steps`, for Numba to compile on first use."""

from game.sim.kernel import inlined, kernel
from game.sim.solving import steps
from game.sim.solving.loops import Loops

for _called in (
    steps.poison_of,
    steps.smallest_renamings,
    steps.renaming_of,
    steps.renamed,
    steps.with_line,
    steps.key_of,
):
    inlined(_called)

COMPILED = Loops(kernel(steps.find_steps), kernel(steps.find_symmetries), kernel(steps.expand))
