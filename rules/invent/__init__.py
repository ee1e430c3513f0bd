"""Making up ordinary prep from a seed: the facts and their links first, and then words for them from tables."""
