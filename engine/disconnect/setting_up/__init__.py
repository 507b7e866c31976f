"""Before a Mission: Agents, the Mission itself and Experience."""
