"""The compiled players. Each decides from what a gambler can see."""
