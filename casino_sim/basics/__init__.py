"""What every layer needs: errors, limits, and reading what people write."""
