"""Where stacks and dice lie, and how a throw tumbles."""
