# A table of bands that nobody can beat, even with every card known. docs/paytables.md designs it
# from a sketch, for an edge of 3% against that ceiling and a return of 60% to careless play. See
# its sheet with
#     casino-sim par scenarios/bands.yaml

name: Saratoga, by bands
seed: 1894
rules: one-pass

payouts:
  deck_price: 10
  table: {4: 5, 7: 6.50, 10: 9, 14: 14.50, 20: 29, 52: 100}  # all that is paid, from so many cards on

# Only `run` and the other studies of the floor need the rest. All of it is an ASSUMPTION.
house: {bankroll: 500, overhead_per_night: 200, max_queue: 10}
staff: {croupiers: 6}
arrivals:
  per_hour: {"20:00": 3, "22:00": 10, "02:00": 2}
gamblers:
  tourist:
    share: 90
    strategy: casual
    bankroll: {distribution: lognormal, mean: 100, sd: 60}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, stop_loss: 50}
  sharp:
    share: 10
    strategy: advantage  # plays for the most money under this very table
    patience_minutes: 45
    quit: {max_decks: 12}
