"""What a recognised command may do, and the rules that keep ordinary talk from doing it."""
