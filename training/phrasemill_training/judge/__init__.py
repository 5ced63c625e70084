"""The judge: a pretrained encoder that learns which stretches of a text may go."""
