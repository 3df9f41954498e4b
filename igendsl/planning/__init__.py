"""Document planning: predicates, schemata and focus put the selected facts in order."""
