"""Training a generator, in stages: columns, then sentences, then the HSMM."""
