"""Each night's money as it would have been without one game's decks. It is in cents."""

from casino_sim.parlour.plans import SeasonPlan


class WithoutEachGame:
    """The other games and the costs stay as they were. This shows what each adds to the risk."""

    def __init__(self, plan: SeasonPlan) -> None:
        self._names = [game.name for game in plan.games]
        self.nights: list[list[tuple[int, int]]] = []  # The deepest dip and the profit, by game.

    def opened(self, balance: int) -> None:
        self._balance = balance
        self._gains = dict.fromkeys(self._names, 0)
        self._dips = dict.fromkeys(self._names, 0)

    def booked(self, game: str | None, balance: int) -> None:
        for name in self._names:
            if name != game:
                self._gains[name] += balance - self._balance
                self._dips[name] = max(self._dips[name], -self._gains[name])
        self._balance = balance

    def closed(self, balance: int) -> None:
        """`balance` is after the night's costs, which belong to no game."""
        self.booked(None, balance)
        self.nights.append([(self._dips[name], self._gains[name]) for name in self._names])
