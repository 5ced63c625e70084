"""The second stage: the sentences that the copy teaches, and the evidence for each."""
