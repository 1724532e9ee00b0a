"""Words to moves, and answers to words. No reasoning happens here."""
