"""What the person has been told, and what they believe."""
