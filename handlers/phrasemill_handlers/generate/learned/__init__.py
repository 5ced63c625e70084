"""What a trained model adds: the network, and the search among the sentences it may say."""
