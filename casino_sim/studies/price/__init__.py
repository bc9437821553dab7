"""`price`: the per-card payout, jackpot or deck price that gives a wanted house edge."""
