"""SEQ3 (Baziotis et al., NAACL 2019): a compressor, its reconstructor, and their training."""
