"""Everything that is kept on disk, and the only SQL."""

import logging

logging.getLogger(__name__).addHandler(logging.NullHandler())  # the program that uses the store says where its log goes
