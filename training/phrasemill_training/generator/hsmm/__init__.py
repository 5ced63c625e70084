"""The last stage: the network of Wiseman, Shieber and Rush (2018)."""
