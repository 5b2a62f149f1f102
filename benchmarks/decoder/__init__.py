"""The camera's decoder: what it reads, what it must never read, and what that costs."""
