# Las Vegas solitaire: Klondike on Canfield's terms, one card at a time and once through the stock.
# A deck costs $52 and each card placed pays $5, so a player breaks even at 10.4 cards.
# No such parlour is on record. The house and its crowd are those of 1890s.yaml, which explains
# the keys. For the game with three cards a turn and three passes, try
#     casino-sim run scenarios/vegas.yaml --rules vegas-three

name: Las Vegas solitaire
seed: 1894
nights: 30
replications: 100

rules: vegas

payouts:
  deck_price: 52
  per_card: 5
  jackpot: 0                   # there is no prize on top,
  jackpot_adds_to_cards: true  # so a win is paid for its 52 cards

house:  # ASSUMPTION
  bankroll: 2000
  opens: "20:00"
  closes: "04:00"
  overhead_per_night: 200
  max_queue: 10

staff:  # ASSUMPTION
  wage_per_hour: 1.25
  croupiers: 4

arrivals:  # ASSUMPTION
  per_hour: {"20:00": 3, "22:00": 10, "02:00": 2}

pace:  # ASSUMPTION
  shuffle_seconds: 45
  move_seconds: {distribution: lognormal, mean: 6, sd: 2}

gamblers:  # ASSUMPTION
  tourist:
    share: 89
    strategy: casual
    bankroll: {distribution: lognormal, mean: 300, sd: 200}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, max_minutes: 120, stop_loss: 250, win_goal: 400}
  regular:
    share: 9
    strategy: tips
    bankroll: 1000
    patience_minutes: {distribution: uniform, low: 20, high: 60}
    quit: {max_decks: 10, max_minutes: 120}
  sharp:
    share: 2
    strategy: {name: expert, effort: low}
    bankroll: 1000
    patience_minutes: 45
    quit: {max_decks: 6}
