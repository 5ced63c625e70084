"""The server: gRPC and HTTP fronts, a bounded queue, and the engines behind it."""
