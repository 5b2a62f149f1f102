"""A throwaway event with a simulated camera."""
