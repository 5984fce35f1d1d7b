"""Any variant as a PettingZoo environment. It needs the extra `sixdots[pettingzoo]`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from game.sim.lines import bits
from game.sim.notation import write_game
from game.sim.position import Move, Position
from game.sim.variants import MOST_DOTS_SOLVED, Variant, variant_named

Observation = dict[str, NDArray[np.int8]]


def env(variant: Variant | str = "classic", render_mode: str | None = None) -> AECEnv:
    """As in PettingZoo's own board games, an action outside the mask ends the game at -1."""
    made = wrappers.TerminateIllegalWrapper(SimEnv(variant, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(made))


class SimEnv(AECEnv):
    metadata = {"name": "sim_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, variant: Variant | str = "classic", render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"The render mode is None or 'ansi', not {render_mode!r}.")
        rules = variant_named(variant, MOST_DOTS_SOLVED) if isinstance(variant, str) else variant
        self.render_mode = render_mode
        self.position = Position.start(rules)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.seats)]
        actions = len(rules.lines) * (rules.shared_pens or 1)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (len(rules.lines), rules.colours), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def action_of(self, move: Move) -> int:
        rules = self.position.variant
        a, b, colour = move
        line = rules.line_bit[a][b].bit_length() - 1
        return line + len(rules.lines) * colour * rules.shares_colours

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.position = Position.start(self.position.variant)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        position, seat = self.position, self.possible_agents.index(agent)
        rules = position.variant
        lines = np.zeros((len(rules.lines), rules.colours), np.int8)
        own = 0 if rules.shares_colours else seat
        for colour, owned in enumerate(position.owned):
            lines[list(bits(owned)), (colour - own) % rules.colours] = 1
        mask = np.zeros(len(rules.lines) * (rules.shared_pens or 1), np.int8)
        if seat == position.turn:
            mask[[self.action_of(move) for move in position.legal_moves()]] = 1
        return {"observation": lines, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert action is not None
        rules = self.position.variant
        colour, line = divmod(int(action), len(rules.lines))
        position = self.position.play(*rules.lines[line], colour if rules.shares_colours else None)
        self.position, self.agent_selection = position, self.possible_agents[position.turn]
        self.terminations = dict.fromkeys(self.agents, position.is_over)
        if position.loser is not None:
            self.rewards = dict.fromkeys(self.agents, 1 / (rules.seats - 1))
            self.rewards[self.possible_agents[position.loser]] = -1
            self._accumulate_rewards()

    def render(self) -> str | None:
        return write_game(self.position) if self.render_mode else None

    def close(self) -> None:
        pass
