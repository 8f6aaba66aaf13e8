"""Words and features to examples, classifiers and answers."""
