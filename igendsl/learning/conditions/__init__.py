"""The learner of conditions: whether a record predicts what its writer did, and by which test."""
