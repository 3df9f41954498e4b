"""Learning a writer whose sentences recur: a script of sentences, each with its conditions."""
